import pytest

PORT = 7323


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test ever touches the real data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("READFIT_HOME", str(folder))
    return folder


@pytest.fixture
def app(home):
    from readfit.web.app import create_app

    return create_app(home, PORT)


@pytest.fixture
def access(app):
    return app.extensions["readfit"].access


@pytest.fixture
def api(app, access):
    """A client that holds a script's token."""
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {access.script_token('tests')}"
    return client


@pytest.fixture
def dashboard(app, access):
    """A client that has logged in. Its pages are under `dashboard.root`."""
    client = app.test_client()
    client.root = client.get(f"/login/{access.invite('login', 60)}").location.rstrip("/")
    client.environ_base["HTTP_ORIGIN"] = "http://localhost"
    return client
