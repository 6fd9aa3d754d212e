"""A running `skit studio`, and a headless Chromium on its page."""

import http.client
import json
import shutil
import signal
import subprocess
import time
from urllib.parse import parse_qs, urlsplit

import pytest

SCRIPT = """\
INT. KITCHEN - DAY

ADA
Tea?

BO
Only if it is hot.
"""


def until(find, what="it", timeout_sec=120):
    """The first answer of `find` that is true."""
    deadline = time.monotonic() + timeout_sec
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


class Studio:
    def __init__(self, skit, path, *options):
        self.path = path
        self.temporary = path.parent / "temporary"
        self.temporary.mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [skit, "studio", path, "--size", "192x108", "--draft", *options],
            env={**skit.env, "TMPDIR": str(self.temporary)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        self.port = urlsplit(self.url).port
        self.token = parse_qs(urlsplit(self.url).query)["token"][0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self, by=signal.SIGINT):
        self.process.send_signal(by)
        self.process.stdout.close()
        return self.process.wait(timeout=60)

    def send(self, method, target, body=None, **headers):
        """The response, with its body as `data`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, target, body, headers)
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response

    def ask(self, method, path, body=None, status=200):
        response = self.send(method, f"/{self.token}/{path}", body and json.dumps(body))
        assert response.status == status, response.data
        return json.loads(response.data)

    def state_when(self, holds):
        deadline = time.monotonic() + 120
        state = self.ask("GET", "state")
        while not holds(state):
            assert time.monotonic() < deadline, state
            state = self.ask("GET", f"state?after={state['version']}")
        return state

    def filmed(self, after=0):
        """The state once a cut later than `after` is whole."""
        return self.state_when(lambda state: state["cut"] > after and "0" in state["reels"])

    def subtitles(self, name):
        """What is said in one of the studio's films, by its own subtitle track."""
        film = self.temporary / "fetched.mp4"
        film.write_bytes(self.send("GET", f"/{self.token}/media/{name}").data)
        command = ["ffmpeg", "-v", "error", "-i", film, "-f", "srt", "-"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def start_chromium():
    webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed")
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        pytest.skip("chromium and chromium-driver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in [
        "headless=new",
        "no-sandbox",  # It cannot be used by root, as CI is.
        "disable-gpu",
        "disable-dev-shm-usage",
        "disable-background-networking",
        "disable-component-update",
        "no-proxy-server",
        "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "mute-audio",
        "window-size=1440,1000",
    ]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options=options, service=webdriver.chrome.service.Service(driver))


class Page:
    """The studio's page, used by mouse and keys."""

    def __init__(self, driver, studio):
        self.driver = driver
        driver.get(studio.url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def call(self, module, expression, *arguments):
        """Evaluates an expression in which `m` is one of the page's modules."""
        folder = "document.querySelector('script').src"
        script = f"return import(new URL('{module}', {folder})).then((m) => {expression})"
        return self.run(script, *arguments)

    def find(self, selector):
        return until(lambda: self.driver.find_elements("css selector", selector), selector)[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def line(self, text):
        script = """return [...document.querySelectorAll('#script div')]
                        .find((line) => line.textContent === arguments[0])"""
        return until(lambda: self.run(script, text), text)

    def lit(self):
        return self.texts("#script [aria-current]")

    def lines(self):
        return self.call("editor.js", "m.editor.lines")

    def keys(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def video(self):
        return self.run(
            """const { currentSrc, currentTime, paused } = document.querySelector('video:not([hidden])');
               return { name: currentSrc.split('/').at(-1), currentTime, paused }"""
        )

    def shows_cut(self, number):
        until(lambda: self.video()["name"].startswith(f"cut-{number}-"), f"cut {number}")

    def faults(self):
        """Script errors and breaches of the security policy. A refused request is neither."""
        log = self.driver.get_log("browser")
        return [entry["message"] for entry in log if entry["source"] != "network"]
