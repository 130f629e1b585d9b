"""Safari's engine and Firefox, driven by Selenium. The `other_devices` fixture gives each in turn.

A device here is a whole browser, so open few and let the other players be API clients.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
PROGRAMS = {
    "webkit": [str(MINI_BROWSER or "MiniBrowser"), "WebKitWebDriver", "Xvfb"],
    "firefox": ["firefox-esr", "geckodriver"],
}
# Neither window gets much narrower.
SMALL_WINDOW = (500, 800)

_NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.StaleElementReferenceException,
)
_FIND = """
const [selector, name, exact, within] = arguments;
// A sheet that is sliding up moves from under the click, and a tap on the dice only skips them.
const isMoving = ({ playState, effect }) =>
  playState === "running" && effect.getTiming().iterations < Infinity;
if (document.getAnimations().some(isMoving)) return null;
if (document.querySelector("#roll:is(:not([hidden]), [data-just-ended])")) return null;
const nameOf = (element) => element.getAttribute("aria-label") ?? element.innerText;
// A game's look may set a name in capitals.
const tidy = (text) => text.trim().replace(/\\s+/g, " ").toLowerCase();
const isNamed = (text) => (exact ? tidy(text) === tidy(name) : tidy(text).includes(tidy(name)));
const found = [...document.querySelectorAll(`:is(${within}) :is(${selector})`)].find(
  (element) =>
    element.getClientRects().length &&
    !element.matches(":disabled, [aria-disabled=true], [data-loading] *, [inert] *") &&
    !element.parentElement.closest("details:not([open]) > :not(summary)") &&
    !element.matches("details:not([open]) > :not(summary)") &&
    [nameOf(element), element.querySelector("span")?.firstChild?.textContent ?? ""].some(isNamed),
);
found?.scrollIntoView({ block: "center" });
return found ?? null;
"""
_SHOWS = """
const [text, within] = arguments;
const tidy = (words) => words.replace(/\\s+/g, " ").toLowerCase();
const has = (element) => tidy(element.innerText).includes(tidy(text));
// An element that is not drawn still gives its text, but adds none to the body's.
return has(document.body) && [...document.querySelectorAll(within)].some(has);
"""


def missing_for(engine):
    return [program for program in PROGRAMS[engine] if not shutil.which(program)]


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
    # Or else it starts anew whenever it has no client, and turns away the next meanwhile.
    command.append("-noreset")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def _webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with _virtual_screen() as display:
        env = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    # With no names and no proxy, Firefox's own services cannot call home.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Window:
    """One device. Each method waits until it can act. `within` is a CSS selector."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, 30, 0.05, _NOT_YET)
        try:
            return wait.until(lambda _: condition(), f"Waited in vain for {what}")
        except exceptions.TimeoutException as timeout:
            timeout.msg += self.run("return `, at ${location} in: ${document.body.innerText}`")
            raise

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def live(self):
        self.until(lambda: self.run("return 'live' in document.body.dataset"), "the socket")
        return self

    def tap(self, name, exact=True, within="body"):
        """Tap the visible button, link, fold or choice with this name."""

        def tapped():
            target = self.run(_FIND, "button, a, summary, label", name, exact, within)
            if target:
                target.click()
            return target

        self.until(tapped, f"“{name}” to tap")

    def fill(self, label, text, within="body"):
        def filled():
            selector = "label.field, :is(input, textarea)[aria-label]"
            if found := self.run(_FIND, selector, label, False, within):
                field = self.run("return arguments[0].control ?? arguments[0]", found)
                field.clear()
                field.send_keys(text)
            return found

        self.until(filled, f"the field “{label}”")

    def see(self, text, within="body"):
        self.until(lambda: self.run(_SHOWS, text, within), f"“{text}” to be shown")


class OtherDevices(ExitStack):
    """As `Devices`, in "webkit" or "firefox"."""

    def __init__(self, engine):
        super().__init__()
        self._start = {"webkit": _webkit, "firefox": _firefox}[engine]

    def open(self, link, size=SMALL_WINDOW):
        driver = self.enter_context(self._start())
        driver.set_window_size(*size)
        driver.get(link)
        window = Window(driver)
        window.until(lambda: "/join" not in driver.current_url, "the link to open")
        return window

    def join(self, invite_link, name, **options):
        window = self.open(invite_link, **options)
        window.fill("Your name", name)
        window.tap("Take a seat")
        return window.live()
