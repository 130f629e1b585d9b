"""What every page is held to, and a player who has only a keyboard."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import LAPTOP, PHONE, drawn

_QUESTIONS = Path(__file__).with_suffix(".js").read_text()
_EVERY_RULE = {"rules": {"target-size": {"enabled": True}}}
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}


def _ask(page, question, argument=None):
    return page.evaluate(f"(argument) => (\n{_QUESTIONS}).{question}(argument)", argument)


def faults_of(page):
    """With every fold open: axe in both themes, and the sizes on a phone and a laptop."""
    page.emulate_media(color_scheme="light")
    _ask(drawn(page), "unfold")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # An open fold may ask for more odds.
    faults = _ask(drawn(page), "violations", _EVERY_RULE) + _ask(page, "misfits")
    page.emulate_media(color_scheme="dark")
    faults += [f"dark {fault}" for fault in _ask(page, "violations", _COLOUR_RULES)]
    page.set_viewport_size(LAPTOP)
    faults += [f"laptop {fault}" for fault in _ask(page, "misfits") if fault not in faults]
    page.set_viewport_size(PHONE)
    return faults


class Keyboard:
    """After every key, the focus must be somewhere, and not off screen or under a bar."""

    def __init__(self, page):
        self.page = page

    def press(self, key):
        self.page.keyboard.press(key)
        return self.focus()

    def focus(self):
        focus = _ask(self.page, "focus")
        assert "fault" not in focus, focus["fault"]
        return focus["name"]

    def use(self, name, key="Enter", by="Tab"):
        passed = []
        while not (passed and passed[-1].lower().startswith(name.lower())):
            assert len(passed) < 40, f"{name} is not within reach: {passed}"
            passed.append(self.press(by))
        self.page.keyboard.press(key)
