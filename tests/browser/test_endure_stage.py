"""Endure's stage: what fits on a phone, what the GM sees, and what a stray tap cannot spoil."""

import pytest
from playwright.sync_api import expect

from inglenook.campaign.world.drawing import Draw
from inglenook.games import endure
from inglenook.games.endure.rules.packs import SHIPPED
from tests.support.browser import live, tap
from tests.support.endure import Table
from tests.support.endure_screens import (
    STAGE,
    closed,
    go,
    height,
    in_sheet,
    open_survivor,
    open_test,
    result,
    row,
    sheet,
    sit,
    tab,
    taps,
    told,
)
from tests.support.fit import boxes_that_scroll, faults_of_fit
from tests.support.waiting import eventually


@pytest.fixture
def table():
    table = Table()
    table.mara = table.survivor("Ann", "Mara", ["a rope", "a torch"], climbing=3, hiding=2)
    table.teo = table.survivor("Ben", "Teo")
    table.play("Gwen", endure.GiveWound(survivor=table.mara, name="a twisted ankle"))
    return table


@pytest.fixture
def phones(server, devices, table):
    return lambda: sit(server, devices, table, Gwen=STAGE, Ann=STAGE, Ben=STAGE)


def taps_in_view(page, *names):
    """Each is tapped where it stands, on a page and in a sheet that do not scroll."""
    for name in names:
        controls = (page.get_by_role(role, name=name, exact=True) for role in ("button", "radio"))
        control = page.get_by_role("checkbox", name=name, exact=True)
        for other in controls:
            control = control.or_(other)
        expect(control).to_be_in_viewport(ratio=1)
        assert height(page) <= STAGE["height"], name
        assert sheet(page).evaluate("sheet => sheet.scrollHeight <= sheet.clientHeight"), name
        control.click()
    return len(names)


@pytest.mark.parametrize("targets", ["open", "secret"])
def test_a_test_takes_at_most_eight_taps_and_no_scrolling(server, table, phones, targets):
    table.play("Gwen", endure.ChangeSettings(targets=targets))
    table.play("Gwen", endure.KeepObstacle(name="The shaft", traits=["sheer", "flooded"]))
    table.play("Gwen", endure.SetScene())
    gm, ann, _ = phones()
    server.dice.script(5, 1)
    count = taps_in_view(gm, "Test Mara", "The shaft: sheer", "Call the test")
    count += taps_in_view(ann, "slender", "a rope", "climbing 6", "Spend 2", "Spend 2 and roll")
    assert count <= 8
    for page in (gm, ann):
        result(page, "Mara succeeds")
        expect(page.locator(".outcome")).to_be_in_viewport(ratio=1)
    told(ann, "spends 2 of climbing")


@pytest.mark.sweep
def test_an_update_that_trails_the_taps_takes_none_of_them_back(table, phones):
    table.play("Gwen", endure.CallTest(survivors=[table.mara], target=6))
    _, ann, _ = phones()
    sockets, held = [], []

    def hold_back(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda message: held.append(message))

    def choose(name, words):
        """Each has an update of its own, which the server would merge with a quick next one."""
        with ann.expect_response("**/commands"):
            tap(ann, name)
        expect(ann.locator("[data-pending]")).to_have_count(0)
        eventually(lambda: ann.evaluate("1") and any(words in message for message in held))

    def let_through_until(words):
        for _ in range(300):
            if words in ann.locator(".plan").inner_text():
                break
            if held:
                sockets[-1].send(held.pop(0))
            ann.wait_for_timeout(50)
        expect(ann.locator(".plan")).to_contain_text(words)

    ann.route_web_socket("**/socket*", hold_back)
    ann.reload()
    choose("slender", "2 dice")
    choose("a rope", "3 dice")
    let_through_until("2 dice")
    choose("Spend 2", "Leaves 33 Endurance")
    let_through_until("Leaves 33 Endurance")
    expect(ann.locator(".hand")).to_contain_text("3 dice")
    expect(ann.get_by_role("checkbox", name="a rope")).to_be_checked()


@pytest.mark.sweep
def test_a_group_of_three_rolls_without_scrolling(server, devices):
    names = {"Ann": "Mara", "Ben": "Teo", "Cho": "Keiko"}
    table = Table(("Gwen", *names))
    survivors = [table.survivor(*each) for each in names.items()]
    table.play("Gwen", endure.SetScene(text="The night bus lies in a ravine. " * 3))
    table.play("Gwen", endure.CallTest(survivors=survivors, target=6, about="climb out"))
    gm, *players = sit(server, devices, table, Gwen=STAGE, **dict.fromkeys(names, STAGE))
    server.dice.script(6, 6, 1)
    tap(players[0], "Spend 1")
    for player, name in zip(players, names.values(), strict=True):
        tap(player, "Spend 1 and roll" if name == "Mara" else "Roll")
        for page in (gm, players[0]):
            result(page, name)
            assert height(page) <= STAGE["height"], name
    expect(row(gm, "Teo")).to_contain_text("fails + 0 = 6 only ties 6")
    expect(gm.get_by_role("button", name="Change the scene")).to_be_visible()


@pytest.mark.sweep
@pytest.mark.parametrize("pack", SHIPPED)
def test_making_a_survivor_scrolls_only_the_catalogue_of_goals(server, devices, pack):
    table = Table(pack=pack)
    [ann] = sit(server, devices, table, Ann=STAGE)
    go(ann, "Make a survivor")
    for name in ("Fill the blanks", "Next", *table.view("Ann").suggestions.skills[-2:]):
        taps_in_view(ann, name)
        assert boxes_that_scroll(ann) == {}
    taps_in_view(ann, "Next", "Write my own")
    [window] = boxes_that_scroll(ann).values()
    assert window > 350


@pytest.mark.sweep
def test_an_oracle_draw_fits_and_can_be_put_away(server, devices, table):
    table.roll(table.call(table.mara))
    table.play("Ann", Draw())
    [gm] = sit(server, devices, table, Gwen=STAGE)
    expect(gm.locator("#oracle")).to_be_in_viewport()
    assert faults_of_fit(gm) == []
    tap(gm.locator("#oracle"), "Put", exact=False)
    expect(gm.locator("#oracle")).to_have_count(0)


@pytest.mark.sweep
def test_printed_points_are_empty_boxes_with_the_spent_ones_crossed(server, devices, table):
    table.drain(table.teo, Endurance=37)
    [ben] = sit(server, devices, table, Ben=STAGE)
    tab(ben, "Sheet", "Print this sheet")
    ben.emulate_media(media="print")
    boxes = ben.locator(".boxes i")
    expect(boxes).to_have_text([""] * 37 + ["✕"] * 3)
    expect(boxes.first).to_have_css("background-color", "rgba(0, 0, 0, 0)")


@pytest.mark.sweep
def test_the_gm_watches_a_roll_being_built_and_marks_a_wound(server, table, phones):
    table.call(table.mara, 6)
    gm, ann, _ = phones()
    taps(ann, "slender", "Spend 3")
    expect(row(gm, "Mara")).to_contain_text("+3 against 6 · 75% + slender · 2 dice, keep the high")
    open_test(gm, "Mara")
    tap(sheet(gm), "a twisted ankle")
    expect(ann.get_by_role("checkbox", name="a twisted ankle")).to_be_disabled()
    expect(ann.locator(".forecast")).to_contain_text("50% to succeed The stakes have changed")
    ann.reload()
    server.dice.script(4)
    tap(live(ann), "Spend 3 and roll")
    closed(gm)
    result(gm, "Helped by slender. Hindered by a twisted ankle.")


@pytest.mark.sweep
def test_the_gm_rolls_for_a_player_from_where_they_left_off(server, table, phones):
    table.play("Ann", endure.PlanRoll(test=table.call(table.mara, 4), points=4))
    gm, ann, _ = phones()
    open_test(gm, "Mara")
    in_sheet(gm, "Roll for Mara", "Spend 4 and roll for Mara")
    result(ann, "Mara succeeds")


def test_obstacles_are_typed_at_once_and_a_groups_secret_is_revealed_to_all(phones):
    gm, ann, ben = phones()
    tap(gm, "New test")
    gm.get_by_label("More obstacles").fill("thin ice, darkness; wind")
    in_sheet(gm, "Keep the target secret", "Call the test")
    expect(ann.locator(".hand")).to_contain_text("4 dice, keep the lowest")
    tap(ann, "Roll")
    result(gm, "Mara fails")
    tap(gm, "Reveal the target", exact=False)
    expect(gm.locator("#confirm")).to_contain_text("Teo will see it too, before rolling.")
    tap(gm, "Go ahead")
    result(ann, "against 6")
    expect(ben.locator(".target")).to_contain_text("beat 6")


@pytest.mark.sweep
def test_real_dice_are_never_rolled_over_and_never_come_back(server, table, phones):
    table.call(table.mara, 4)
    gm, ann, _ = phones()
    taps(ann, "Real dice", "Use the real dice")
    expect(ann.locator(".real-dice input:invalid")).to_be_focused()
    ann.locator("[data-face='5']").click()
    tap(ann, "Real dice")
    ann.reload()
    tap(live(ann), "Use the real dice")
    for page in (gm, ann):
        result(page, "Mara succeeds + 0 = 5 against 4 real dice")

    tap(gm, "Test Mara")
    in_sheet(gm, "Call the test")
    taps(ann, "Real dice", "2")
    open_test(gm, "Mara")
    in_sheet(gm, "Withdraw")
    tap(gm, "Test Mara")
    in_sheet(gm, "8 difficult", "Call the test")
    expect(ann.locator(".target")).to_contain_text("8")
    expect(ann.locator(".real-dice input")).to_have_value("")


@pytest.mark.sweep
def test_a_rest_goes_to_whom_it_was_opened_for_and_leaves_other_requests(table, phones):
    table.drain(table.mara, Endurance=1)
    table.drain(table.teo, Endurance=1)
    table.play("Ben", endure.AskForRest(survivor=table.teo, kind="A night’s sleep"))
    gm, _, ben = phones()
    for points in (5, 9):
        tap(gm, "Rest Mara")
        in_sheet(gm, "+4 A meal")
        expect(row(gm, "Mara")).to_contain_text(f"{points} of 35")
    tap(gm, "Rest Mara")
    in_sheet(gm, "Teo", "+2 Water")
    expect(row(ben, "Teo")).to_contain_text("3 of 40 Asks for a rest: A night’s sleep")


@pytest.mark.sweep
def test_filling_the_blanks_leaves_typed_words_and_repeats_no_survivors_name(server, devices):
    table = Table()
    table.play("Gwen", endure.LoadPack(text="Tiny\n## Names\nAl\nBo"))
    table.survivor("Ben", "Al")
    [ann] = sit(server, devices, table, Ann=STAGE)
    go(ann, "Make a survivor")
    for _ in range(2):
        tap(ann, "Suggest: My name is")
        expect(ann.get_by_label("My name is", exact=True)).to_have_value("Bo")
    ann.get_by_label("My name is", exact=True).fill("Quillon")
    fields = ann.locator("#creation [list]")
    tap(ann, "Fill the blanks")
    filled = fields.evaluate_all("fields => fields.map((field) => field.value)")
    tap(ann, "Fill the blanks")
    assert all(filled)
    assert filled[0] == "Quillon"
    assert fields.evaluate_all("fields => fields.map((field) => field.value)") == filled


@pytest.mark.sweep
def test_my_result_stays_when_another_player_rolls(table, phones):
    table.roll(table.call(table.mara, 4), 6)
    table.call(table.teo, 8)
    _, ann, ben = phones()
    tap(ben, "Roll")
    result(ann, "Teo fails")
    expect(row(ann, "Mara")).to_contain_text("succeeds + 0 = 6 against 4")


@pytest.mark.sweep
def test_what_is_lit_is_what_is_spent(server, table, phones):
    table.drain(table.mara, Endurance=3)
    table.call(table.mara, 6)
    _, ann, _ = phones()
    expect(ann.locator(".test")).to_contain_text("Of 3 Endurance")
    for name, points in (("climbing 6", 0), ("Spend 6", 6), ("climbing 6", 3), ("climbing 6", 3)):
        tap(ann, name)
        expect(ann.locator(".plan[data-pending]")).to_have_count(0)
        expect(ann.get_by_role("radio", name=f"Spend {points}")).to_be_checked()
    server.dice.script(4)
    tap(ann, "Spend 3 and roll")
    result(ann, "+ 3 = 7")


@pytest.mark.sweep
def test_a_result_shows_above_a_second_open_test(table, phones):
    table.call(table.mara, 8, about="climb")
    table.call(table.mara, 4, about="hide")
    _, ann, _ = phones()
    tap(ann, "Roll")
    expect(ann.locator(".test")).to_contain_text("hide")
    result(ann, "Mara fails")
    assert faults_of_fit(ann) == []


@pytest.mark.sweep
def test_an_item_a_wound_and_a_death_are_in_the_survivors_sheet(table, phones):
    table.play("Gwen", endure.ChangeSettings(disaster=True))
    gm, ann, ben = phones()
    open_survivor(ann, "Mara")
    for name in ("Harm a rope", "Hand a rope (failing) to Teo"):
        expect(ann.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
        tap(ann, name)
    told(ann, "hands a rope")
    tap(ann, "Healed")
    told(gm, "a twisted ankle")
    tap(gm, "Test Teo")
    in_sheet(gm, "Call the test")
    expect(ben.locator(".tiles")).to_contain_text("a rope (failing)")
    open_test(gm, "Teo")
    in_sheet(gm, "Use up a rope (failing), to pass with no roll")
    result(ben, "No roll, thanks to a rope.")
    taps(ann, "Death or departure…", "Death or departure", "Go ahead")
    expect(ben.locator(".grave")).to_contain_text("Mara dies")


@pytest.mark.sweep
def test_the_odds_page_is_reached_from_a_test_and_leads_back(table, phones):
    table.call(table.mara)
    _, ann, _ = phones()
    tap(ann, "Adjust the dice or the spend")
    go(ann, "What are the odds?")
    expect(ann.locator("main")).to_contain_text("An Endure test")
    go(ann, "Back to the table")
    expect(ann.locator(".test")).to_contain_text("Mara")


@pytest.mark.sweep
def test_a_flip_goes_with_its_obstacle(table, phones):
    table.call(table.mara, obstacles=["darkness", "wind"])
    gm, ann, _ = phones()
    tap(ann, "Adjust the dice or the spend")
    tap(ann, "For: darkness")
    expect(row(gm, "Mara")).to_contain_text("+ darkness − wind")
    open_test(gm, "Mara")
    in_sheet(gm, "Change the stakes", "darkness", "Set the stakes", "Close")
    expect(sheet(ann)).to_contain_text("2 dice, keep the lowest")
    expect(ann.get_by_role("checkbox", name="For: wind")).not_to_be_checked()


@pytest.mark.sweep
def test_odds_and_wording_follow_a_static_target(table, phones):
    table.play("Gwen", endure.ChangeSettings(targets="static", static_target=9))
    _, ann, _ = phones()
    taps(ann, "Take a test against 9", "Spend 6")
    expect(ann.locator(".forecast")).to_contain_text("50% to succeed")
    tab(ann, "More", "How to play")
    expect(ann.locator("main")).to_contain_text("+ 5 = 10beats 9")
    expect(ann.locator("main")).not_to_contain_text("medium")


@pytest.mark.sweep
def test_a_lesson_goes_on_whatever_the_learner_taps(server, devices):
    page = devices.open(server.url, STAGE)
    tap(page, "Learn Endure", exact=False)
    coach = live(page).locator("#coach")
    tap(page, "Stakes")
    tap(page, "Add an obstacle")
    page.get_by_label("More obstacles").fill("weeds")
    tap(sheet(page), "Set the stakes")
    expect(page.locator("main .test")).to_contain_text("weeds")
    in_sheet(page, "Close")
    expect(coach).to_contain_text("Odile must beat 6")
    server.dice.script(1, 1, 1)
    tap(page, "Roll")
    expect(coach).to_contain_text("does not beat 6")
    open_survivor(page, "Odile")
    go(page, "Whole sheet")
    taps(page, "Death or departure…", "Death or departure", "Go ahead")
    expect(coach).to_contain_text("story is over")
    go(page, "Back to the lesson")
    taps(page, "Surprise me", "Face the tunnel")
    told(page, "wade through the flooded tunnel")
    taps(page, "Undo", "Face the tunnel")
    expect(coach).to_contain_text("1 of 5")
    taps(page, "Roll", "Next: a harder test", "Spend 3", "Spend 3 and roll", "Sleep somewhere dry")
    expect(coach).to_contain_text("5 of 5")


def test_a_session_plays_through_in_other_browsers(server, other_devices):
    gwen = server.host("endure", "Gwen")
    ann = other_devices.join(gwen.link(), "Ann")
    ann.tap("Start session 1")
    ann.tap("Make a survivor")
    ann.tap("Fill the blanks")
    ann.fill("I am", "slender")
    for name in ("Next", "Next", "Done", "Ask for a test", "The GM said it aloud"):
        ann.tap(name)
    ann.tap("Set the stakes")
    ann.tap("slender", exact=False, within=".tiles")
    ann.tap("75%", exact=False, within=".ladder")
    server.dice.script(5, 2)
    ann.tap("Spend 3", exact=False, within=".next")
    ann.see("Ann narrates.", within=".outcome")
    ann.tap("Rest")
    ann.tap("Water", exact=False, within=".rests")
    ann.see("Asks for a rest: Water", within=".who-row")
    gwen.play("rest", everybody=True, kind="Water")
    ann.see("39 of 40", within=".who-row")
    gwen.play("end_session")
    ann.see("Session 2 can start")
