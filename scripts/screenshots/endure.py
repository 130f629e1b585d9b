"""The evening that docs/endure-first-session.md tells, and a moment of a scenario."""

from scripts.screenshots.camera import phone_of, photograph
from tests.support.browser import tap
from tests.support.endure_screens import go, in_sheet, sheet, taps, told

SCENE = "The night bus lies in a ravine. The road is forty feet up, and it has begun to snow."
MARA = {
    "name": "Mara",
    "background": "a ferry pilot",
    "traits.0": "patient",
    "traits.1": "wiry",
    "fault": "too proud",
    "items.0": "a tow rope",
}
TEO = {"background": "a baker", "traits": ["kind", "an early riser"], "fault": "afraid of heights"}


def play(server, devices):
    gwen = server.host("endure", "Gwen", "The Night Bus")
    ann, ben = server.join(gwen, "Ann"), server.join(gwen, "Ben")
    gwen.play("change_settings", pack="winter-wilderness")
    gwen.play("start_session", present=list(gwen.view()["seats"]))
    gwen.play("set_scene", text=SCENE)
    gwens, anns = phone_of(gwen, server, devices, "dark"), phone_of(ann, server, devices)
    mara = make_mara(ann, anns)
    teo = ben.play("make_survivor", name="Teo", **TEO)

    tap(gwens, "Test Mara")
    sheet(gwens).get_by_label("More obstacles").fill("ice")
    sheet(gwens).get_by_label("What for?").fill("climb to the road")
    photograph(gwens, "endure-call")
    in_sheet(gwens, "Call the test")
    taps(anns, "wiry", "a tow rope", "climbing 6", "Spend 3")
    photograph(anns, "endure-spend", "75% to succeed", "Spend 3 and roll")
    server.dice.script(5, 2)
    tap(anns, "Spend 3 and roll")
    photograph(anns, "endure-result", "Mara succeeds")

    gwen.play("call_test", survivors=[teo], about="follow her up", target=6, obstacles=["ice"])
    server.dice.script(6, 4, 2)
    roll(ben, ["fault"], {"endurance": 4})
    gwen.play("give_wound", survivor=teo, name="a sprained wrist")
    photograph(gwens, "endure-failure", "Teo fails", "a sprained wrist")

    gwen.play("call_test", survivors=[mara["id"]], about="bring Teo up", target=8)
    server.dice.script(3)
    roll(ann, [], {mara["skills"][0]["id"]: 3, "endurance": 5})
    gwen.play("fulfil_goal", survivor=mara["id"], goal=mara["goals"][0]["id"])
    gwen.play("set_scene", text="A roadmenders’ hut, with a stove and one tin of peaches.")
    told(gwens, "peaches")
    tap(gwens, "Rest for all")
    photograph(gwens, "endure-rest", "36 of 37", "36 of 40", "A meal")

    gwen.play("begin_scenario", scenario="the-night-bus")
    for command in ("go_on", "move_clock"):
        gwen.play(command)
    gwen.play("draw_card", kind="choice")
    gwen.play("play_card", survivor=mara["id"])
    photograph(anns, "endure-night", "sheepskin coat", "Cover him and go cold")


def make_mara(player, page):
    go(page, "survivor")
    for name, words in MARA.items():
        page.locator(f'#creation [name="{name}"]').fill(words)
    page.evaluate("scrollTo(0, 0)")
    photograph(page, "endure-survivor")
    taps(page, "Next", "One of my own")
    page.locator("#skill-rows").get_by_label("Its scope").fill("climbing")
    page.locator('#skill-rows [name$=".endurance"]').fill("3")
    tap(page, "Next")
    tap(page, "Shepherd", exact=False)
    tap(page, "Done")
    page.wait_for_url("**/table")
    return player.view()["survivors"][0]


def roll(player, using, spend):
    [test] = player.view()["tests"]
    player.play("roll", test=test["id"], stakes=test["stakes"], using=using, spend=spend)
