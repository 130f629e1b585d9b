from playwright.sync_api import expect

from inglenook import Campaign
from inglenook.games import endure
from tests.support.browser import LAPTOP, live


def test_a_gm_who_shares_the_display_shows_no_secret(server, devices):
    story = Campaign(endure.GAME, ["Gwen", "Ann"], gms=["Gwen"])
    story.start_session()
    sheet = {"background": "a nurse", "traits": ("calm", "tall"), "fault": "proud"}
    edith = story.play("Ann", endure.MakeSurvivor(name="Edith", **sheet))
    story.play("Gwen", endure.CallTest(survivors=(edith,), target=73, secret=True))
    campaign = server.adopt(story)
    gwen = live(devices.open(server.link(campaign, story.seat("Gwen")), LAPTOP))
    expect(gwen.locator("body")).to_contain_text("Secret target 73")

    gwen.goto(server.link(campaign, "display"))
    gwen.wait_for_url("**/display")
    expect(live(gwen).locator("body")).to_contain_text("Edith")
    expect(gwen.locator("body")).not_to_contain_text("73")
