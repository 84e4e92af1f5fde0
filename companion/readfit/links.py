"""The companion's address, and the single-use links that lead to it."""

from readfit.access import DAY, MINUTE, AccessStore

HOST = "127.0.0.1"
DEFAULT_PORT = 7323


def address(port: int) -> str:
    return f"http://{HOST}:{port}"


def pairing_link(access: AccessStore, port: int) -> str:
    """The secret is in the fragment, which a browser sends to no server."""
    return f"{address(port)}/connect#{access.invite('pair', DAY)}"


def login_link(access: AccessStore, port: int) -> str:
    return f"{address(port)}/login/{access.invite('login', 10 * MINUTE)}"
