"""A real companion in a process of its own."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request

from readfit.access import AccessStore


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class LiveCompanion:
    def __init__(self, home, command=(sys.executable, "-m", "readfit")):
        self.home, self.port, self.command = home, free_port(), [*map(str, command)]
        self.environment = {**os.environ, "READFIT_HOME": str(home)}
        self.token = AccessStore(home).script_token("tests")
        self.process = None

    def start(self, browser="none"):
        command = [*self.command, "start", "--browser", browser, "--port", str(self.port)]
        self.process = subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 60
        while True:
            try:
                self.call("/health")
            except OSError:
                assert self.process.poll() is None, "the companion ended"
                assert time.monotonic() < deadline, "the companion did not answer"
                time.sleep(0.01)
            else:
                return self

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def call(self, path, body=None):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api/v1{path}",
            None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as answer:
            return json.load(answer)

    def run(self, *arguments):
        """Run a `readfit` command on this companion's data, and return what it prints."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.check_output(command, env=self.environment, text=True)
