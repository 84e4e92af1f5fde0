"""Whether a companion is running on a data folder, and on which port."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from readfit.errors import ReadfitError
from readfit.links import DEFAULT_PORT


class AlreadyRunningError(ReadfitError):
    pass


def last_port(home: Path) -> int:
    file = home / "port"
    return int(file.read_text() or DEFAULT_PORT) if file.exists() else DEFAULT_PORT


def note_port(home: Path, port: int) -> None:
    (home / "port").write_text(str(port))


@contextmanager
def sole_companion(home: Path) -> Iterator[None]:
    """The system drops the lock with its process, so a crash leaves nothing to clear up."""
    try:
        held = FileLock(home / "companion.lock").acquire(timeout=0.2)
    except Timeout:
        raise AlreadyRunningError(
            f"Readfit is already running, on port {last_port(home)}."
        ) from None
    with held:
        yield


def running_port(home: Path) -> int:
    try:
        with sole_companion(home):
            raise ReadfitError("Readfit is not running. Start it with `readfit start`.")
    except AlreadyRunningError:
        return last_port(home)
