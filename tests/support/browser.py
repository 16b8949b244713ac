"""Headless Chromium, driven through its DevTools pipe with real key and mouse events."""

import base64
import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--remote-debugging-pipe",
]
NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND"
# Chromium reads commands from descriptor 3 and answers on 4.
PIPES = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27}


@contextmanager
def chromium(profile):
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if not (program and shutil.which("sh")):
        pytest.skip("needs Chromium or Chrome on PATH")
    command = ["sh", "-c", PIPES, "sh", program, *FLAGS, NO_NETWORK, f"--user-data-dir={profile}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


class Browser:
    """One tab. `problems` holds its uncaught errors and policy violations."""

    def __init__(self, process):
        self._process, self._ids, self._buffer, self._session = process, count(1), b"", {}
        self.events = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def call(self, method, **params):
        request = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != request["id"]:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._buffer:
            chunk = self._process.stdout.read1()
            assert chunk, "The browser has gone."
            self._buffer += chunk
        text, self._buffer = self._buffer.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def _seen(self, *methods):
        return [event["params"] for event in self.events if event["method"] in methods]

    @property
    def problems(self):
        return self._seen("Runtime.exceptionThrown", "Log.entryAdded")

    @property
    def requests(self):
        return [one["request"]["url"] for one in self._seen("Network.requestWillBeSent")]

    def open(self, url, width=1400, height=850):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not self._seen("Page.loadEventFired"):
            self._receive()

    def run(self, script):
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for(self, condition):
        self.run(f"""(async () => {{
            for (let tries = 0; !({condition}); tries++) {{
                if (tries > 1000) throw new Error("It never happened.");
                await new Promise((done) => setTimeout(done, 20));
            }}
        }})()""")

    def each(self, selector, expression):
        """Evaluate an expression for each visible element `e` that matches."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{found}.filter((e) => e.checkVisibility()).map((e) => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def hover(self, selector, text=""):
        box = self.run(f"""(() => {{
            const e = [...document.querySelectorAll({json.dumps(selector)})]
                .find((e) => e.textContent.includes({json.dumps(text)}));
            e.scrollIntoView({{block: "nearest", inline: "nearest"}});
            return e.getBoundingClientRect().toJSON();
        }})()""")
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.mouse("mouseMoved", *point)
        return point

    def click(self, selector, text=""):
        point = self.hover(selector, text)
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, *point, button="left", clickCount=1)

    def tap(self, selector, text=""):
        x, y = self.hover(selector, text)
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, *keys, shift=False):
        for key in keys:
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call(
                "Input.dispatchKeyEvent", type="keyDown", text=text, modifiers=8 * shift, **event
            )
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def pick_file(self, path):
        found = self.call("Runtime.evaluate", expression="document.querySelector('[type=file]')")
        self.call("DOM.setFileInputFiles", files=[str(path)], objectId=found["result"]["objectId"])

    def pdf(self):
        return base64.b64decode(self.call("Page.printToPDF")["data"])
