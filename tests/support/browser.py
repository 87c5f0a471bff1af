"""Drives headless Chromium through its DevTools pipe, with nothing but the standard library."""

import base64
import io
import json
import os
import select
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from support.peers import require

_TIMEOUT = 60
_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --remote-debugging-pipe --force-color-profile=srgb --hide-scrollbars"""
_PIPES = 'exec "$@" 3<&0 4>&1 0</dev/null 1>/dev/null'  # Chromium reads descriptor 3 and writes 4.
_KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "ArrowLeft": 37, "ArrowRight": 39, "ArrowDown": 40}


@contextmanager
def chromium():
    program = require("chromium", "install the package chromium")
    flags = _FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True) as profile:
        command = ["sh", "-c", _PIPES, "sh", program, *flags, f"--user-data-dir={profile}"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, **pipes) as process:
            try:
                yield Browser(process)
            finally:
                process.terminate()


class Browser:
    """One tab. `errors` collects what its console would show in red."""

    def __init__(self, process):
        self.errors = []
        self._process, self._unread, self._sent, self._session = process, bytearray(), 0, {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Runtime", "Log", "Page"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1400, 1000)

    def send(self, method, **params):
        self._sent += 1
        message = {"id": self._sent, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != self._sent:
            self._note(reply.get("method"), reply.get("params", {}))
        if "error" in reply:
            raise ConnectionError(f"{method}: {reply['error']}")
        return reply["result"]

    def _receive(self):
        while (end := self._unread.find(0)) < 0:
            ready, _, _ = select.select([self._process.stdout], [], [], _TIMEOUT)
            chunk = os.read(self._process.stdout.fileno(), 1 << 20) if ready else b""
            assert chunk, "Chromium does not answer"
            self._unread += chunk
        message = json.loads(self._unread[:end])
        del self._unread[: end + 1]
        return message

    def _note(self, method, params):
        logged = params.get("entry", {}).get("level") == "error" or params.get("type") in ("error", "assert")
        if logged or method == "Runtime.exceptionThrown":
            self.errors.append(params)

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme):
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, path, choices=""):
        self.send("Page.navigate", url="about:blank")
        self.wait("location.href === 'about:blank'")
        self.send("Page.navigate", url=f"{Path(path).resolve().as_uri()}#{choices}")
        self.wait("location.protocol === 'file:' && document.readyState === 'complete'")

    def run(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in reply, reply["exceptionDetails"]
        return reply["result"].get("value")

    def call(self, function, *arguments):
        return self.run(f"({function})(...{json.dumps(arguments)})")

    def wait(self, condition):
        """The page may reload meanwhile."""
        deadline = time.monotonic() + _TIMEOUT
        while time.monotonic() < deadline:
            try:
                if self.run(f"(() => {{ try {{ return Boolean({condition}); }} catch {{ return false; }} }})()"):
                    return
            except ConnectionError:
                pass
            time.sleep(0.02)
        raise AssertionError(f"it never came true: {condition}")

    def point(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def press(self, key):
        text = {"Enter": "\r", " ": " "}.get(key, "")
        for event in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=event, key=key, text=text, windowsVirtualKeyCode=_KEY_CODES[key])

    def screenshot(self, box=None):
        """Of the window, or of x, y, width and height on the page."""
        clip = {"clip": dict(zip(("x", "y", "width", "height"), box, strict=True), scale=1)} if box else {}
        reply = self.send("Page.captureScreenshot", optimizeForSpeed=True, **clip)
        return Image.open(io.BytesIO(base64.b64decode(reply["data"]))).convert("RGB")
