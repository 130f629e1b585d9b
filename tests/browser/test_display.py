import pytest
from playwright.sync_api import expect

from inglenook import Campaign
from inglenook.campaign.seats.safety import AddBoundary
from inglenook.campaign.world.drawing import Draw
from inglenook.games import endure
from inglenook.games.endure import demo as endure_demo
from inglenook.games.persistent_fantasy import demo
from tests.support.browser import LAPTOP, live
from tests.support.endure import Table as Survivors
from tests.support.fantasy import Table, three_heroes
from tests.support.tables import host_of

TVS = [{"width": 1920, "height": 1080}, {"width": 960, "height": 540}]
CUT_OFF = """() => {
  const room = document.querySelector("main").getBoundingClientRect();
  const outside = ({ right, bottom }) => right > room.right + 1 || bottom > room.bottom + 1;
  return [...document.querySelectorAll("main *")]
    .filter((each) => each.checkVisibility() && outside(each.getBoundingClientRect()))
    .map((each) => each.outerHTML.slice(0, 80));
}"""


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


def the_nights_draw():
    table = three_heroes()
    table.play("Ann", Draw())
    return table, "Ila"


def twenty_in_a_conflict():
    table, names = Table(), [f"Fighter number {number}" for number in range(20)]
    for name in names:
        table.npc(name, **{f"trait {number}": 3 for number in range(8)})
    table.conflict(names[::2], names[1::2])
    return table, names[-1]


def twelve_survivors():
    players = [f"Player {number}" for number in range(12)]
    table = Campaign(endure.GAME, ["Gwen", *players], gms=["Gwen"])
    table.start_session()
    survivors = [Survivors.survivor(table, name, f"{name}’s surgeon") for name in players]
    table.play("Gwen", endure.CallTest(survivors=survivors))
    return table, "Player 11’s"


CROWDS = (twenty_in_a_conflict, twelve_survivors)


@pytest.mark.parametrize(
    "story",
    [
        pytest.param(lambda: (demo.play(), "Moh"), id="the Salt Road"),
        pytest.param(lambda: (endure_demo.play(), "Keiko"), id="the Last Carriage"),
        the_nights_draw,
        *CROWDS,
    ],
)
@pytest.mark.sweep
def test_a_tv_shows_everything_and_the_lines_and_veils_without_scrolling(server, devices, story):
    table, someone = story()
    campaign = server.adopt(table)
    tv = live(devices.open(server.link(campaign, "display"), TVS[0]))
    server.site.tables.open(campaign).act(
        host_of(table._state), AddBoundary(kind="veil", text="Eels")
    )
    expect(tv.get_by_text("Eels")).to_be_in_viewport(ratio=0.99)
    for size in TVS:
        tv.set_viewport_size(size)
        tv.wait_for_function("(height) => innerHeight === height", arg=size["height"])
        tv.evaluate("new Promise(requestAnimationFrame)")
        expect(tv.locator("main")).to_contain_text(someone)
        assert tv.evaluate("document.documentElement.scrollHeight") == size["height"]
        assert tv.evaluate(CUT_OFF) == []
        rem = tv.evaluate("parseFloat(document.documentElement.style.fontSize)")
        assert size["height"] / rem < (100 if story in CROWDS else 60), "too small to read"
