"""A headless Chromium, driven through chromedriver."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any

from processes import tool

ENTER = "\ue007"
FLAGS = [
    "--headless",
    "--window-size=1366,900",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    # Chromium will not start as root with its sandbox on.
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


def ask(port: int, method: str, route: str, body: object = None) -> Any:
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request(method, route, None if body is None else json.dumps(body))
    response = connection.getresponse()
    value = json.load(response)["value"]
    if response.status != 200:
        raise RuntimeError(f"{route}: {value['message']}")
    return value


@dataclass(frozen=True)
class Browser:
    port: int
    session: str

    def post(self, route: str, body: object) -> Any:
        return ask(self.port, "POST", f"/session/{self.session}/{route}", body)

    def go(self, url: str) -> None:
        self.post("url", {"url": url})

    def run(self, script: str, *arguments: object) -> Any:
        """What the script returns, once that has settled if it is a promise."""
        return self.post("execute/sync", {"script": script, "args": arguments})

    def until(self, condition: str) -> None:
        self.run(f"while (!({condition})) await new Promise((later) => setTimeout(later, 10))")

    def type(self, keys: str) -> None:
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.post("actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})


@contextmanager
def chromium() -> Iterator[Browser]:
    with subprocess.Popen([tool("chromedriver"), "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            started = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout or ())
            port = int(next(filter(None, started))[1])
            wanted = {"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": FLAGS}}}}
            session = ask(port, "POST", "/session", wanted)["sessionId"]
            try:
                yield Browser(port, session)
            finally:
                ask(port, "DELETE", f"/session/{session}")
        finally:
            driver.terminate()
