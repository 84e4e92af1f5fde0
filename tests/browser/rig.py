"""What browser tests stand on: a copy of the extension, a browser with it, and web servers."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from readfit.access import AccessStore
from readfit.browsers.extension import write_extension
from tests.browser.drivers import DRIVERS, wait_for

# Appended to the background of a test's copy, so that a test can stand in for the companion.
SET_POLICY = """
import { knownDisplays } from "./displays.js";
import { emptyOutbox } from "./outbox.js";
import { cachePolicy } from "./policy-cache.js";
globalThis.setPolicy = async (policy) => {
  await emptyOutbox();
  for (const { id } of await knownDisplays()) await cachePolicy(id, policy);
  await publish();
};
"""


def build_extension(flavour, folder, home, port):
    write_extension(flavour, folder, AccessStore(home), port)
    with (folder / "background" / "main.js").open("a") as main:
        main.write(SET_POLICY)
    return folder


def launch(name, folder, home, port, **options):
    extension = build_extension(DRIVERS[name].flavour, folder / "extension", home, port)
    return welcomed(DRIVERS[name](extension, folder / "profile", **options))


def welcomed(browser):
    """The browser, on the welcome page that opens by itself."""
    try:
        tabs = wait_for(
            lambda: [tab for tab, url in browser.tabs().items() if url.endswith("welcome.html")],
            "the welcome page",
        )
        browser.switch(tabs[0])
        browser.wait("() => document.querySelector('#connect')?.checkVisibility()")
    except BaseException:
        browser.quit()
        raise
    return browser


def connect(browser):
    browser.click("#connect")
    browser.wait("() => document.querySelector('#connected').checkVisibility()")


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serve(folder, handler=QuietFiles):
    """Serve a folder. Yields `url(path, site)`; each `site` is another site to the extension."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield lambda path, site="one": f"http://{site}.localhost:{server.server_port}/{path}"
        finally:
            server.shutdown()
