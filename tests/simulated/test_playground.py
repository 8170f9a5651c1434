"""The real process, driven by the requests that its page makes."""

import json
import re
import socket
import subprocess
import sys
import threading
from urllib.request import ProxyHandler, Request, build_opener

import pytest

COMMAND = [sys.executable, "-m", "bot", "playground"]


class Page:
    def __init__(self, process):
        self.process = process
        self.address, self._key = process.stdout.readline().removeprefix("Open ").strip().split("#")
        self._context, self._sequence = "", 0
        self._context = self._ask("pages", {})["context"]["id"]

    def state(self):
        return self._ask("state")

    def latest(self):
        messages = self.state()["messages"]
        return messages[max(messages, key=int)]

    def press(self, label):
        parts = [part for row in self.latest()["components"] for part in row["components"]]
        key = next(part["control_key"] for part in parts if part.get("label", "").startswith(label))
        self.act("click", control_key=key, target_id=self.latest()["id"])

    def act(self, kind, **details):
        state, self._sequence = self.state(), self._sequence + 1
        envelope = {
            "protocol_version": 3,
            "sequence": self._sequence,
            "request_id": f"request-{self._sequence}",
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
        }
        self._ask("action", envelope | details | {"kind": kind})

    def type_in_terminal(self, line, answer):
        print(line, file=self.process.stdin, flush=True)
        assert any(answer in each for each in self.process.stdout)

    def _ask(self, route, body=None):
        headers = {"X-Simcord-Capability": self._key, "Content-Type": "application/json"}
        headers |= {"X-Simcord-Context": self._context} if self._context else {}
        request = Request(f"{self.address}api/{route}", None if body is None else json.dumps(body).encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.load(response)


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        watchdog = threading.Timer(120, process.kill)  # A line that never comes must fail the test, not hang it.
        watchdog.start()
        try:
            yield Page(process)
        finally:
            watchdog.cancel()
            process.kill()


def test_two_presses_reach_a_battle_against_the_computer(page):
    page.press("Play the computer")
    page.press("Combat HQ")
    assert "Computer (hard)" in str(page.state()["messages"])
    assert "map.png" in str(page.latest())
    assert "Deploy" in str(page.latest())


def test_two_players_reach_the_dice_on_a_map_by_buttons(page):
    assert page.address.startswith("http://127.0.0.1:")
    page.press("Try the example")
    page.press("A whole battle")
    assert "map.png" in str(page.latest())
    viewers = [viewer["id"] for viewer in page.state()["viewers"]]
    set_up = ("Join British", "Join German"), ("Deploy: British", "Deploy")
    for labels in (*set_up, ("Ready: British", "Ready"), ("6 dice: British", "6 dice")):
        for viewer, label in zip(viewers, labels, strict=True):
            page.act("viewer", viewer_id=viewer)
            page.press(label)
    assert re.search(r"roll 1 · [0-9a-f]{8}", str(page.latest()))


def test_time_passes_when_the_terminal_asks_and_stopping_leaves_nothing_behind(page, tmp_path):
    page.press("Try the example")
    page.press("A whole battle")
    page.type_in_terminal("soon", "as a length of time")
    page.type_in_terminal("10m", "moved on by 10 minutes")
    assert "Reminder" not in str(page.latest())
    page.type_in_terminal("", "moved on by 24 hours")
    assert "Reminder" in str(page.latest())
    if sys.platform != "win32":  # It has no SIGTERM.
        assert list(tmp_path.glob("*/playground.db"))
        page.process.terminate()
        assert page.process.wait(60) == 0
        assert not list(tmp_path.iterdir())


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run([*COMMAND, "--port", port], capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert line.endswith("Try another --port.")
