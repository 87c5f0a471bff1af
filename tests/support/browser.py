"""Drives headless Chromium through its DevTools pipe, and Firefox through Marionette, with the standard library."""

import base64
import io
import json
import os
import select
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from support.peers import require

_TIMEOUT = 60
_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --remote-debugging-pipe --force-color-profile=srgb --hide-scrollbars"""
# Most of a start would go to pages of the browser's own.
_BARE = ("--no-startup-window", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,BackForwardCache")
_PIPES = 'exec "$@" 3<&0 4>&1 0</dev/null 1>/dev/null'  # Chromium reads descriptor 3 and writes 4.
_KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "ArrowLeft": 37, "ArrowRight": 39, "ArrowDown": 40}
_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}  # Any free port, and no calls home.
_CLICK = ("pointerDown", "pointerUp")
_CHOOSE = """(name, value) => {
    const control = document.querySelector(name === "hide" ? `[value="${value}"]` : `[name="${name}"]`);
    if (name === "hide") return control.click();
    control.value = value;
    control.dispatchEvent(new Event("change", { bubbles: true }));
}"""


@contextmanager
def chromium():
    program = require("chromium", "install the package chromium")
    flags = [*_FLAGS.split(), *_BARE] + ["--no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True) as profile:
        command = ["sh", "-c", _PIPES, "sh", program, *flags, f"--user-data-dir={profile}"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, **pipes) as process:
            try:
                yield Chromium(process)
            finally:
                process.terminate()


@contextmanager
def firefox():
    program = require("firefox-esr", "install the package firefox-esr")
    with tempfile.TemporaryDirectory(prefix="firefox-", ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=os.environ | {"HOME": profile}, **quiet) as process:
            try:
                port = Path(profile, "MarionetteActivePort")
                _wait_for(lambda: port.exists() and port.read_text(), "Firefox starts")
                with socket.create_connection(("127.0.0.1", int(port.read_text())), _TIMEOUT) as connection:
                    yield Firefox(connection.makefile("rwb"))
            finally:
                process.terminate()


def _wait_for(condition, name):
    deadline = time.monotonic() + _TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, f"it never came true: {name}"
        time.sleep(0.02)


class Browser:
    """One tab of either browser."""

    def call(self, function, *arguments):
        return self.run(f"({function})(...{json.dumps(arguments)})")

    def wait(self, condition):
        """The page may reload meanwhile."""

        def holds():
            with suppress(ConnectionError):
                return self.run(f"(() => {{ try {{ return Boolean({condition}); }} catch {{ return false; }} }})()")

        _wait_for(holds, condition)

    def text(self, selector="body"):
        return self.call("(selector) => document.querySelector(selector).innerText", selector)

    def box(self, selector):
        """Where an element is in the window: its left, top, right, bottom, width and height."""
        return self.call("(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)

    def middle(self, selector):
        """Scrolls an element into sight if it is not, and returns its middle."""
        self.call("(selector) => document.querySelector(selector).scrollIntoView({ block: 'nearest' })", selector)
        box = self.box(selector)
        return int(box["left"] + box["width"] / 2), int(box["top"] + box["height"] / 2)

    def choose(self, name, value):
        """Sets a switch. For "hide", the value is the layer whose box is clicked."""
        self.call(_CHOOSE, name, value)


class Firefox(Browser):
    """Its scripts see the page's elements, but not the names that the page declares."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.send("NewSession", capabilities={})
        self.send("SetWindowRect", width=1400, height=1000)

    def send(self, command, **params):
        message = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise ConnectionError(f"{command}: {error}")
        return result

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox does not answer"
            length += byte
        return json.loads(self._stream.read(int(length)))

    def open(self, path, choices=""):
        for url in ("about:blank", f"{Path(path).resolve().as_uri()}#{choices}"):
            self.send("Navigate", url=url)

    def run(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def click(self, selector):
        x, y = self.middle(selector)
        steps = [{"type": "pointerMove", "x": x, "y": y}, *({"type": each, "button": 0} for each in _CLICK)]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def screenshot(self):
        return _image(self.send("TakeScreenshot", full=False)["value"])


def _image(encoded):
    return Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB")


class Chromium(Browser):
    """`errors` collects what its console would show in red."""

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
        query = f"?{self._sent}"  # So the page loads anew, even if it is open already.
        self.send("Page.navigate", url=f"{Path(path).resolve().as_uri()}{query}#{choices}")
        self.wait(f"location.search === '{query}' && document.readyState === 'complete'")

    def run(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in reply, reply["exceptionDetails"]
        return reply["result"].get("value")

    def point(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click(self, selector):
        x, y = self.middle(selector)
        for event in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=event, x=x, y=y, button="left", clickCount=1)

    def tap(self, selector):
        x, y = self.middle(selector)
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def type(self, selector, text):
        """Replaces the text of a field, one character at a time, and leaves the focus there."""
        self.click(selector)
        self.run("document.activeElement.select()")
        for character in text:
            self.send("Input.insertText", text=character)

    def reload(self):
        self.run("window.old = true; location.reload()")
        self.wait("!window.old && document.readyState === 'complete'")

    def press(self, key):
        text = {"Enter": "\r", " ": " "}.get(key, "")
        for event in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=event, key=key, text=text, windowsVirtualKeyCode=_KEY_CODES[key])

    def screenshot(self, box=None):
        """Of the window, or of x, y, width and height on the page."""
        clip = {"clip": dict(zip(("x", "y", "width", "height"), box, strict=True), scale=1)} if box else {}
        reply = self.send("Page.captureScreenshot", optimizeForSpeed=True, **clip)
        return _image(reply["data"])
