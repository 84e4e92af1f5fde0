"""What every part of the benchmark stands on: a web server, and a browser with one contender."""

import json
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

import psutil
from selenium.common import UnexpectedAlertPresentException

# The browser drivers are the tests' own, which carry no types.
Browser = Any
Rule = dict[str, Any]

SIZE: Rule = {"characteristic": "font_size", "min": 20}
TYPOGRAPHY: list[Rule] = [
    SIZE,
    {"characteristic": "font_face", "use": "atkinson hyperlegible"},
    {"characteristic": "line_height", "min": 1.5},
    {"characteristic": "letter_spacing", "min": 0.12},
]
DARK: Rule = {"characteristic": "colors", "use": "#e8e6e3 on #181a1b"}

QUIET_WINDOW = 0.4  # seconds
QUIET_SHARE = 0.1
LONGEST_BUSY = 30
LONGEST_LOAD = 60


@dataclass(frozen=True)
class Stage:
    origin: str
    pages: dict[str, str]  # name to URL
    dark_reader: Path | None

    def made(self, name: str, html: str) -> str:
        """Serve a page that the benchmark has generated."""
        Handler.generated[f"/{name}"] = html.encode()
        return f"{self.origin}/{name}"


class Handler(SimpleHTTPRequestHandler):
    generated: ClassVar[dict[str, bytes]] = {"/blank": b"<!doctype html><title>Blank</title>"}

    def do_GET(self) -> None:
        with suppress(ConnectionError):
            if (body := self.generated.get(self.path.split("?")[0])) is None:
                super().do_GET()
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serve(folder: Path, names: list[str], dark_reader: Path | None) -> Iterator[Stage]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{server.server_port}"
        index = json.loads((folder / "pages.json").read_bytes())
        pages = {page["name"]: f"{origin}/{page['url']}" for page in index}
        if unknown := set(names) - set(pages):
            raise SystemExit(f"No such page: {', '.join(sorted(unknown))}")
        yield Stage(origin, {name: pages[name] for name in names or pages}, dark_reader)
        server.shutdown()


def _dark_reader_extension(package: Path, folder: Path) -> Path:
    """Its npm package, started in every frame as early as its own extension starts."""
    folder.mkdir()
    shutil.copyfile(package / "darkreader.js", folder / "darkreader.js")
    (folder / "start.js").write_text(
        "DarkReader.setFetchMethod((url) => fetch(url)); DarkReader.enable({});"
    )
    (folder / "background.js").touch()
    script = {"matches": ["<all_urls>"], "all_frames": True, "run_at": "document_start"}
    manifest = {
        "manifest_version": 3,
        "name": "Dark Reader package",
        "version": "1",
        "background": {"service_worker": "background.js", "scripts": ["background.js"]},
        "content_scripts": [{**script, "js": ["darkreader.js", "start.js"]}],
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def _past_alerts(execute: Callable[..., Any], *command: Any) -> Any:
    """A page's alert fails the command that meets it, which also dismisses it."""
    try:
        return execute(*command)
    except UnexpectedAlertPresentException:
        return execute(*command)


@contextmanager
def browser_with(contender: str, name: str, stage: Stage) -> Iterator[Browser]:
    """A browser with "readfit", with "dark-reader", or with "none"."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        if contender == "readfit":
            port = import_module("tests.live").free_port()
            browser = import_module("tests.browser.rig").launch(name, folder, folder, port)
            browser.new_tab()
        else:
            package = stage.dark_reader if contender == "dark-reader" else None
            extension = package and _dark_reader_extension(package, folder / "extension")
            browser = import_module("tests.browser.drivers").DRIVERS[name](
                extension, folder / "profile"
            )
        try:
            if name == "firefox":
                browser.driver.set_script_timeout(5 * LONGEST_LOAD)
                browser.driver.execute = partial(_past_alerts, browser.driver.execute)
            else:
                browser.context.set_default_timeout(1000 * LONGEST_LOAD)
                # An alert that opens during a navigation stalls it.
                browser.context.add_init_script("window.alert = () => {}")
            yield browser
        finally:
            browser.quit()


def _main_threads() -> dict[int, float]:
    """CPU seconds of the main thread of each process that renders pages."""
    times = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            command = " ".join(process.cmdline())
            if "--type=renderer" in command or command.endswith(" tab"):
                times[process.pid] = _cpu(process.pid)
    return times


def _cpu(pid: int) -> float:
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def wait_until_quiet(before: dict[int, float] | None = None) -> float:
    """The CPU seconds since `before` of the busiest page's main thread, once it has gone idle."""
    start = time.monotonic()
    now = _main_threads()
    while True:
        time.sleep(QUIET_WINDOW)
        last, now = now, _main_threads()
        busiest = max(now[pid] - last.get(pid, now[pid]) for pid in now)
        # A page that animates is never idle, so the bar falls as time passes.
        if busiest / QUIET_WINDOW < max(QUIET_SHARE, (time.monotonic() - start) / LONGEST_BUSY):
            return max(now[pid] - (before or {}).get(pid, 0) for pid in now)


def load(browser: Browser, stage: Stage, url: str) -> float:
    """Open a page and wait until nothing more happens. Gives its main thread's CPU seconds."""
    browser.open(f"{stage.origin}/blank")
    before = _main_threads()
    browser.open(url)
    return wait_until_quiet(before)


def table(header: list[str], rows: list[list[object]]) -> str:
    lines: list[Sequence[object]] = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines) + "\n"
