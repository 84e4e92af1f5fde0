from pathlib import Path

import pytest

from tests.browser.drivers import DRIVERS
from tests.browser.rig import connect, launch, serve
from tests.live import LiveCompanion, free_port


def pytest_collection_modifyitems(items):
    """A driver can lose a race with its browser. The check lists each test that was run again."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in DRIVERS],
)
def browser_name(request):
    return request.param


@pytest.fixture(scope="session")
def lasting_browser(browser_name, tmp_path_factory):
    folder = tmp_path_factory.mktemp(browser_name)
    browser = launch(browser_name, folder, folder, free_port())
    yield browser
    browser.quit()


@pytest.fixture
def browser(lasting_browser):
    """A browser that tests share, in a new tab, with no companion and no rules."""
    first = lasting_browser.tab()
    lasting_browser.set_policy([])
    lasting_browser.new_tab()
    yield lasting_browser
    lasting_browser.close_tab(then=first)


@pytest.fixture
def companion(home):
    live = LiveCompanion(home).start()
    yield live
    live.kill()


@pytest.fixture
def newcomer(browser_name, companion, tmp_path):
    """A browser of this test's own, on the welcome page, beside a running companion."""
    browser = launch(browser_name, tmp_path, companion.home, companion.port)
    yield browser
    browser.quit()


@pytest.fixture
def paired(newcomer):
    connect(newcomer)
    return newcomer


@pytest.fixture(scope="session")
def article():
    """The address of a page with small text and a strict CSP, on the site of a given name."""
    with serve(Path(__file__).parent / "sites") as url:
        yield lambda site, page="article.html": url(page, site)
