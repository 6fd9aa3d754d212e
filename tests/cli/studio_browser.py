"""A headless Chromium on the studio's page."""

import shutil

import pytest
from studio_harness import until

webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed")
Keys = webdriver.Keys


def start_chromium():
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
        "window-size=1024,800",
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
        """Presses these in turn. One that starts with Ctrl or Shift is a chord."""
        chain = webdriver.ActionChains(self.driver)
        for key in keys:
            if key[0] in (Keys.CONTROL, Keys.SHIFT):
                chain.key_down(key[0]).send_keys(key[1:]).key_up(key[0])
            else:
                chain.send_keys(key)
        chain.perform()

    def video(self):
        return self.run(
            """const { currentSrc, currentTime } = document.querySelector('video:not([hidden])');
               return { name: currentSrc.split('/').at(-1), currentTime }"""
        )

    def shows_cut(self, number):
        until(lambda: self.video()["name"].startswith(f"cut-{number}-"), f"cut {number}")


def faults_of(driver):
    """Script errors and breaches of the security policy, since the last call. Chromium's own
    editing tries to style the lines that it joins, and the policy rightly stops it."""
    messages = [
        entry["message"] for entry in driver.get_log("browser") if entry["source"] != "network"
    ]
    return [each for each in messages if "Applying inline style" not in each]
