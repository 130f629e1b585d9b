"""What a browser lacks is done without, or said."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import live, tap, visit

pytestmark = pytest.mark.sweep

WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => (lock.released = true) };
  locks.push(lock);
  return lock;
};
"""


def reloaded_with(page, script):
    page.add_init_script(script)
    page.reload()
    return page


def test_commands_are_sent_without_what_safari_15_lacks(server, devices):
    gwen = server.host("endure", "Gwen")
    note = gwen.play("add_note", kind="place", title="The ford")
    ben = devices.join(gwen.link(), "Ben")
    reloaded_with(ben, "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit")
    visit(ben, f"chronicle/notes/{note}")
    tap(ben, "Refile it")
    ben.locator("[name=kind][value=thread]").click()
    expect(ben.get_by_text("Close the thread")).to_be_visible()


def test_a_browser_that_is_too_old_is_told_which_will_do(server, devices):
    page = reloaded_with(devices.open(server.url), "delete window.HTMLDialogElement")
    expect(page.get_by_role("alert").filter(has_text="too old")).to_contain_text("Safari 15.4")


def test_the_screen_is_kept_awake_only_during_a_session(server, devices):
    ann = server.host()
    ben = live(reloaded_with(devices.join(ann.link(), "Ben"), WAKE_LOCKS))

    def until_released(states):
        assert ben.evaluate(
            """async (states) => {
              const now = () => locks.map((lock) => lock.released).join();
              for (let tries = 0; tries < 500 && now() !== states.join(); tries++) {
                await new Promise((resolve) => setTimeout(resolve, 20));
              }
              return now() === states.join();
            }""",
            states,
        )

    until_released([])
    ann.play("start_session", present=list(ann.view()["seats"]))
    until_released([False])
    # A browser lets go whenever the page is hidden.
    ben.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    until_released([True, False])
    ann.play("end_session")
    until_released([True, True])
