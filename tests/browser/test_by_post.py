"""Playing by post in Chromium. Only the browser's link to its push service is stood in for."""

import json

import pytest
from playwright.sync_api import expect

from inglenook.campaign.by_post.channels import BindChannel
from tests.support.browser import INSECURE_HOST, live, tap, visit, with_a_profile
from tests.support.endure_screens import in_sheet
from tests.support.services import WEBHOOK, Answer
from tests.support.waiting import eventually

pytestmark = pytest.mark.sweep

SUBSCRIBING = """
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  window.serverKey = applicationServerKey;
  const { endpoint, p256dh, auth } = %s;
  return { toJSON: () => ({ endpoint, keys: { p256dh, auth } }) };
};
"""
# No browser lets a test tap the system's own tray.
TAP_NOTICE = """async () => {
  const [notification] = await registration.getNotifications();
  const tap = new NotificationEvent("notificationclick", { notification });
  await new Promise((resolve) => dispatchEvent(Object.assign(tap, { waitUntil: resolve })));
}"""
# Asking for the notices while one is being shown can make Chromium drop it.
WATCH = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (...notice) => show(...notice).then(() => (self.isShown = true));
  const { close } = Notification.prototype;
  Notification.prototype.close = function () { self.wasClosed = true; close.call(this); };
}"""
SHOWN = "async () => (await registration.getNotifications()).map((notice) => notice.title)"


@pytest.fixture
def page(browser, group, tmp_path):
    """Ann's phone, on which notices are allowed."""
    with with_a_profile(browser, tmp_path / "profile", permissions=["notifications"]) as context:
        page = context.new_page()
        page.goto(group.link("Ann"))
        yield live(page)


def test_a_push_is_shown_and_a_tap_opens_that_move(group, outside, page):
    phone = outside.subscriber()
    page.add_init_script(SUBSCRIBING % json.dumps(phone.subscription))
    tap(page, "More")
    tap(page, "Notices", exact=False)
    with page.expect_response("**/commands"):
        tap(live(page), "Send notices to this device")
    phone.server_key = page.evaluate("serverKey")
    page.reload()
    expect(live(page).get_by_label("Send notices")).to_be_checked()

    table = group.server.site.tables.open(group.campaign)
    eventually(lambda: group.seats["Ann"] in table.presence)
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    eventually(lambda: group.seats["Ann"] not in table.presence)
    group.call_test(about="cross the ice")
    [notice] = eventually(lambda: phone.notices)

    [worker], registrations = page.context.service_workers, []
    devtools = page.context.new_cdp_session(page)
    devtools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and any(r["registrations"] for r in registrations))
    [*_, [registration]] = (r["registrations"] for r in registrations if r["registrations"])
    push = {"origin": group.server.url, "registrationId": registration["registrationId"]}
    worker.evaluate(WATCH)
    for _ in range(2):
        worker.evaluate("self.isShown = false")
        devtools.send("ServiceWorker.deliverPushMessage", {**push, "data": json.dumps(notice)})
        eventually(lambda: worker.evaluate("self.isShown"))
    assert worker.evaluate(SHOWN) == [notice["title"]]
    assert worker.evaluate("self.wasClosed"), "On an iPhone, the two would stack."

    worker.evaluate(TAP_NOTICE)
    page.wait_for_url("**/table")
    expect(page.locator("main")).to_contain_text("cross the ice", ignore_case=True)
    expect(page.locator(".prompt[data-mine]")).to_be_visible()


def test_chromium_finds_the_manifest_and_its_icons_fit_to_install(page):
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "Inglenook")
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_where_push_cannot_work_the_page_says_why(group, devices):
    plain = devices.open(group.link("Ann").replace("127.0.0.1", INSECURE_HOST))
    expect(visit(plain, "notices").get_by_text("need an https address")).to_be_visible()
    expect(plain.locator("#notices")).to_be_hidden()
    iphone = devices.open(group.link("Ann"), has_touch=True)
    iphone.add_init_script("delete window.PushManager; navigator.standalone = false")
    expect(visit(iphone, "notices").get_by_text("only to an installed app")).to_be_visible()


def test_a_host_slows_the_pace_and_a_player_nudges_and_then_acts(group, clock, devices):
    host = visit(devices.open(group.link("Gwen")), "by-post")
    with host.expect_response("**/commands"):
        tap(host, "A slow pace", exact=False)
    group.call_test()
    ben = live(devices.open(group.link("Ben")))
    tap(ben, "Nudge")
    expect(ben.locator("#awaited")).to_contain_text("Nudged")
    clock.skip(hours=50)
    ben.reload()
    live(ben)
    expect(ben.locator("#awaited")).to_contain_text("2 days for Ann. You may act for them.")
    tap(ben, "Nudge…")
    tap(ben, "Nudge Ann")
    expect(ben.locator("#sheet")).to_contain_text("Nudged")
    expect(ben.locator("#sheet")).to_contain_text("You may act for them now.")
    expect(ben.locator("#sheet")).not_to_contain_text("Roll for Mara")
    in_sheet(ben, "Close")
    expect(ben.locator("main .test")).to_have_count(0)
    expect(ben.get_by_role("button", name="Ask for a test")).to_be_visible()
    tap(ben, "Roll for Mara…")
    tap(ben.locator("#sheet"), "Roll for Mara")
    expect(ben.locator(".outcome")).to_contain_text("Mara fails")


def test_a_host_connects_a_channel_and_sees_what_failed(group, outside, devices):
    outside.answer_with(Answer(400, {"message": "Missing Access"}))
    host = visit(devices.open(group.link("Gwen")), "by-post")
    host.get_by_label("The webhook’s address").fill("https://discord.com/channels/1/2")
    tap(host, "Connect")
    expect(host.locator(".refusal")).to_contain_text("not a Discord webhook’s address")
    host.get_by_label("The webhook’s address").fill(WEBHOOK)
    tap(host, "Connect")
    expect(host.get_by_text("Connected", exact=True)).to_be_visible()
    group.settle()
    expect(visit(host, "by-post").locator("#troubles")).to_contain_text("Missing Access")
    tap(host, "Try again now")
    expect(host.locator("#troubles")).to_be_hidden()
    assert "will be told here" in eventually(lambda: outside.texts)[0]


def test_a_host_releases_the_bots_channel(group, devices):
    table = group.server.site.tables.open(group.campaign)
    table.act(group.seats["Gwen"], BindChannel(channel="123"))
    host = visit(devices.open(group.link("Gwen")), "by-post")
    tap(host, "Release the channel")
    tap(host, "Go ahead")
    expect(host.get_by_label("The webhook’s address")).to_be_visible()
