"""Phones and laptops in a real Chromium."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
# The same engine without a window's furniture opens a page for a third of the work.
_LIGHTEST = shutil.which("chromium-headless-shell") or CHROMIUM

# Browsers trust loopback. Under this name they treat it as they do a laptop on the Wi-Fi.
INSECURE_HOST = "laptop.test"
# The stand-in tunnel's addresses. They too lead to loopback, and nowhere else.
TUNNEL_DOMAIN = "tunnel.example"
_MAPPED = f"MAP {INSECURE_HOST} 127.0.0.1, MAP *.{TUNNEL_DOMAIN} 127.0.0.1"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules={_MAPPED}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=15_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_LIGHTEST, args=_FLAGS)
        yield browser
        browser.close()


def whole_chromium(browser):
    """For what the headless shell lacks, such as notifications."""
    return browser.browser_type.launch(executable_path=CHROMIUM, args=_FLAGS)


@contextmanager
def with_a_profile(browser, folder, **options):
    """Chromium gives no notices to the private windows that `Devices` opens."""
    launch = browser.browser_type.launch_persistent_context
    context = launch(folder, executable_path=CHROMIUM, args=_FLAGS, viewport=PHONE, **options)
    try:
        yield context
    finally:
        context.close()


class Devices:
    """Opens each page in a context of its own, and collects script errors and policy breaches."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.errors = []

    def open(self, link, size=PHONE, scheme="light", interludes=False, **options):
        """Previously and the wrap-up are switched off, as under More, unless asked for."""
        options = {"reduced_motion": "reduce", **options}
        context = self._browser.new_context(viewport=size, color_scheme=scheme, **options)
        context.set_default_timeout(20_000)
        if not interludes:
            context.add_init_script('if (location.host) localStorage.skip = "on"')
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_breach)
        page.goto(link)
        page.wait_for_url(lambda url: "/join" not in url)
        return page

    def join(self, invite_link, name, **options):
        page = self.open(invite_link, **options)
        page.get_by_label("Your name").fill(name)
        tap(page, "Take a seat")
        return live(page)

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def close(self):
        for context in self._contexts:
            context.close()


def live(page):
    """Wait until the page's scripts have all run, and its socket has delivered."""
    page.wait_for_selector("html:not([data-loading]) > body[data-live]", state="attached")
    return page


def drawn(page):
    """Wait for its styles, and for any odds that it has asked for, before it is measured."""
    page.wait_for_load_state()
    expect(page.locator("[aria-busy=true]:not(dialog)")).to_have_count(0)
    return page


def uncovered(page):
    """Wait until the sheet has closed. It does so by going back, which would cut short a `goto`."""
    expect(page.locator("#main[inert]")).to_have_count(0)
    return page


def visit(page, screen):
    """Another screen of the same campaign."""
    uncovered(page).goto(re.sub(r"(/c/\w+/).*", rf"\g<1>{screen}", page.url))
    return live(page)


def tap(within, name, exact=True):
    """Tap the visible button, link, fold or choice with this name."""
    roles = ["button", "link", "checkbox", "radio", "switch"]
    target = within.locator("summary").get_by_text(name, exact=exact)
    for role in roles:
        target = target.or_(within.get_by_role(role, name=name, exact=exact))
    target.filter(visible=True).first.click()


def line_of(page):
    """The Story tab's box."""
    return page.get_by_label("Your words")


def say(page, text):
    line_of(page).fill(text)
    tap(page, "Post")
