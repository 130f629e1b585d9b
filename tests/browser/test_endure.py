"""A session of Endure in real browsers: a GM on a laptop, and two players on phones."""

import pytest
from playwright.sync_api import expect

from inglenook import Campaign
from inglenook.games import endure
from inglenook.games.endure.demo import play
from tests.support.browser import LAPTOP, PHONE, live, tap
from tests.support.endure_screens import (
    go,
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

pytestmark = pytest.mark.sweep


class SessionState:
    def __init__(self, server, devices):
        table = Campaign(endure.GAME, ["Gwen", "Ann", "Ben"], gms=["Gwen"], seed=1)
        self.gm, self.ann, self.ben = sit(server, devices, table, Gwen=LAPTOP, Ann=PHONE, Ben=PHONE)
        self.dice = server.dice

    def the_gm_loads_a_pack_and_opens_the_story(self):
        gm = self.gm
        tap(gm, "Start session 1")
        tab(gm, "More", "Settings and packs")
        tap(gm, "Load a pack of your own")
        gm.get_by_label("Or type it here").fill("Salt mine\nGoals\nCanary")
        tap(gm, "Load the text")
        expect(gm.locator(".refusal")).to_contain_text("Line 3: write a goal as")
        pack = b"Salt mine\nNames\nTeo\nObstacles\nThe shaft: sheer\nOpenings\nThe lift stops."
        upload = {"name": "mine.txt", "mimeType": "text/plain", "buffer": pack}
        gm.get_by_label("A text file").set_input_files(upload)
        tap(gm, "Load the file")
        told(gm, "its own pack, “Salt mine”")
        tab(gm, "More", "Obstacles")
        tap(gm, "Keep The shaft")
        told(gm, "The shaft (sheer)")
        tab(gm, "Table")
        tap(gm, "Set the scene")
        in_sheet(gm, "Draw an opening")
        expect(self.ann.locator("#scene")).to_contain_text("The lift stops.")

    def the_players_make_survivors(self):
        ann = self.ann
        go(ann, "Make a survivor")
        words = {"My name is": "Mara", "I am": "slender", "All I had on me was": "a rope"}
        for label, word in words.items():
            ann.get_by_label(label, exact=True).fill(word)
        taps(ann, "Fill the blanks", "Next", "running away", "More: Endurance to trade")
        taps(ann, "Next", "Write my own")
        tap(ann, "Shepherd", exact=False)
        for label, word in {
            "Its name": "Sober",
            "fulfils it": "refuse",
            "breaks it": "sip",
        }.items():
            ann.locator("#goal-rows").get_by_label(label).fill(word)
        tap(self.ben, "Surprise me")
        told(ann, "Teo joins the story")
        expect(ann.locator(".totals")).to_contain_text("35 Endurance 10 in skills 2 goals")
        tap(ann, "Done")
        expect(row(ann, "Mara")).to_contain_text("35 of 35")
        live(ann)

    def an_ordinary_test_is_called_and_rolled(self):
        ann = self.ann
        tap(self.gm, "Test Mara")
        in_sheet(self.gm, "The shaft: sheer", "Call the test")
        taps(ann, "slender", "a rope", "Spend 3")
        expect(ann.locator(".hand")).to_contain_text("2 dice, keep the highest")
        expect(ann.locator(".forecast")).to_contain_text("75% to succeed Leaves 32 Endurance")
        self.dice.script(4, 1)
        tap(ann, "Spend 3 and roll")
        result(self.ben, "Mara succeeds + 3 = 7 against 6")
        expect(ann.locator(".outcome:visible")).to_be_in_viewport()

    def everybody_is_tested_and_the_stakes_change(self):
        gm, ann, ben = self.gm, self.ann, self.ben
        tap(gm, "New test")
        in_sheet(gm, "4 easy", "Call the test")
        taps(ann, "running away 10", "Spend 2")
        told(ann, "will spend 2 of running away")
        tap(ann, "Adjust the dice or the spend")
        taps(sheet(ann), "More: Endurance to spend", "More: Dice for help or luck")
        in_sheet(ann, "Against: slender", "Done")
        expect(ann.locator(".tiles")).to_contain_text("slender flipped")
        expect(ann.locator(".forecast")).to_contain_text("Leaves 31 Endurance · 8 running away")
        open_test(gm, "Mara")
        in_sheet(gm, "Change the stakes", "8 difficult", "Set the stakes", "Close")
        expect(ann.locator(".forecast")).to_contain_text("17% to succeed The stakes have changed")
        self.dice.script(5)
        tap(ben, "Roll")
        result(gm, "Ben narrates.")
        tap(ann, "Real dice")
        expect(ann.locator(".hand")).to_contain_text("One die")
        ann.locator(".dice-pad [data-face='5']").click()
        tap(ann, "Spend 3 and use the real dice")
        result(gm, "Mara fails + 3 = 8 only ties 8 real dice")

    def the_gm_gives_a_wound_and_a_temporary_goal(self):
        gm = self.gm
        tap(gm, "Add a wound")
        in_sheet(gm, "a twisted ankle")
        expect(row(self.ann, "Mara")).to_contain_text("a twisted ankle")
        open_survivor(gm, "Mara")
        tap(gm, "Give a temporary goal…")
        gm.get_by_label("The goal").fill("Find the map")
        in_sheet(gm, "Give a temporary goal")
        told(gm, "until it is met")
        open_survivor(gm, "Mara")
        go(gm, "Whole sheet")
        tap(gm, "Set Mara’s Endurance…")
        sheet(gm).get_by_label("Now").fill("5")
        in_sheet(gm, "Set Mara’s Endurance")
        told(gm, "Ruling: Mara has 5 of 35 Endurance")
        tab(gm, "Table")
        tap(gm, "Fulfilled +4: Find the map, by Mara")
        told(self.ben, "regains 4 Endurance")
        tab(gm, "World")
        expect(gm.locator(".survivor").filter(has_text="Mara")).to_contain_text("9 of 35")
        tab(gm, "Table")

    def tests_are_asked_for_skipped_and_withdrawn(self):
        gm, ann, ben = self.gm, self.ann, self.ben
        ann.get_by_placeholder("What do you try?").fill("climb down")
        tap(ann, "Ask for a test")
        tap(gm, "Set Mara’s test")
        in_sheet(gm, "Equipment suffices", "a rope")
        result(ben, "No roll, thanks to a rope.")
        taps(ben, "Ask for a test", "The GM said it aloud")
        in_sheet(ben, "8 difficult", "Set the stakes")
        expect(ben.locator(".test")).to_contain_text("beat 8")
        open_test(gm, "Teo")
        in_sheet(gm, "Withdraw")
        expect(ben.locator(".test")).to_have_count(0)

    def rests_and_goals_bring_points_back(self):
        gm, ann = self.gm, self.ann
        tap(ann, "Rest")
        in_sheet(ann, "+4 A meal")
        tap(gm, "Grant Mara a rest: A meal")
        expect(row(ann, "Mara")).to_contain_text("13 of 35")
        tap(gm, "Rest for all")
        in_sheet(gm, "+10 A night’s sleep")
        expect(row(ann, "Mara")).to_contain_text("23 of 35")
        open_survivor(ann, "Mara")
        shepherd = sheet(ann).locator(".goals > li").filter(has_text="Shepherd")
        tap(shepherd, "I fulfilled it")
        tap(gm, "Mara’s “Shepherd” is met")
        expect(sheet(ann)).to_contain_text("27 of 35")
        tap(shepherd, "Break it")
        tap(ann, "Go ahead")
        expect(sheet(ann).locator(".grave")).to_be_visible()
        in_sheet(ann, "Close")
        expect(self.ben.locator(".grave")).to_contain_text("Mara breaks “Shepherd”")
        told(gm, "breaks “Shepherd” for good, and regains 8 Endurance and 2 of running away")

    def the_sheet_changes(self):
        gm, ann = self.gm, self.ann
        tap(gm, "Change the scene")
        in_sheet(gm, "Open an advancement", "Close")
        tap(ann, "Trade Endurance for skills")
        sheet(ann).get_by_label("Endurance to trade").fill("2")
        in_sheet(ann, "keeping watch")
        told(gm, "trades 2 Endurance for 4 points of keeping watch")
        tab(ann, "Sheet")
        tap(ann, "Rests fill Endurance first…")
        in_sheet(ann, "keeping watch", "Rests fill Endurance first")
        tap(ann, "Propose a goal")
        tap(sheet(ann), "Homeward", exact=False)
        tap(gm, "Approve Mara’s “Homeward”")
        told(ann, "Mara takes on “Homeward”")
        taps(ann, "Healed", "Hand a rope to Teo")
        told(gm, "Mara hands a rope to Teo")
        tab(ann, "Table")

    def a_secret_target_is_rolled_against_and_revealed(self):
        gm, ann = self.gm, self.ann
        tab(gm, "More", "Settings and packs")
        tap(gm, "Secret")
        told(gm, "Targets: secret")
        tap(gm, "And/but", exact=False)
        told(gm, "And/but: on")
        tap(gm, "The table’s own words")
        gm.locator("#setting-words").get_by_label("Skills").fill("ways of coping")
        tap(gm.locator("#setting-words"), "Save")
        told(gm, "ways of coping")
        tab(gm, "Table")
        tap(gm, "Test Mara")
        gm.get_by_label("Another target").fill("5")
        in_sheet(gm, "Call the test")
        tap(ann, "Spend 4")
        expect(ann.locator(".test")).to_contain_text("Ways of coping are spent first")
        expect(ann.locator(".forecast")).to_contain_text("100% if easy (4) 67% if medium (6) 33%")
        self.dice.script(2)
        tap(ann, "Spend 4 and roll")
        result(ann, "but there is a complication + 4 = 6 against a secret target")
        tap(gm, "Reveal the target", exact=False)
        result(ann, "against 5")

    def a_static_target_needs_no_gm(self):
        gm, ben = self.gm, self.ben
        tab(gm, "More", "Settings and packs")
        tap(gm, "Static")
        told(gm, "Targets: static")
        tap(gm, "Equal to the target succeeds", exact=False)
        told(gm, "Equal to the target succeeds: on")
        gm.get_by_label("Starting Endurance").fill("20")
        gm.keyboard.press("Tab")
        told(ben, "Starting Endurance: 20")
        self.dice.script(6)
        taps(ben, "Take a test against 6", "Roll")
        result(ben, "Teo succeeds, and gains something + 0 = 6 against 6")

    def a_survivor_dies_and_another_is_made(self):
        ann, ben = self.ann, self.ben
        tab(ben, "Sheet")
        taps(ben, "Death or departure…", "Death or departure", "Go ahead")
        expect(ben.locator(".sheet")).to_contain_text("has died")
        expect(ann.locator(".grave")).to_contain_text("Teo dies")
        go(ben, "Make a new survivor")
        expect(ben.locator(".totals")).to_contain_text("20 Endurance")
        tap(ben, "Surprise me")
        expect(ben.locator(".who-row")).to_have_count(2)
        tab(ann, "World")
        expect(ann.locator("#lost")).to_contain_text("Teo")
        tap(ann.locator("#stash"), "Hand a rope to Mara")
        told(self.gm, "Mara takes a rope from the stash")


def test_a_gm_and_two_players_play_a_session(server, devices):
    evening = SessionState(server, devices)
    for name, scene in vars(SessionState).items():
        if not name.startswith("_"):
            scene(evening)


def test_a_whole_test_is_played_from_the_gms_laptop(server, devices):
    [gm] = sit(server, devices, play(), Gwen=LAPTOP)
    server.dice.script(6)
    tap(gm, "Grant Marek a rest: A meal")
    tap(gm.locator(".test"), "Party")
    count = taps(sheet(gm), "Test Edith") + in_sheet(gm, "Call the test")
    expect(gm.locator(".test")).to_contain_text("Edith")
    assert count + taps(gm, "a district nurse", "Spend 1", "Spend 1 and roll") <= 8
    told(gm, "Ann, by Gwen")
    expect(gm.locator(".test")).to_contain_text("Keiko")
    result(gm, "Edith succeeds")
    expect(gm.locator(".outcome:visible")).to_be_in_viewport()


def test_a_roll_made_offline_looks_pending_without_motion_and_then_lands(server, devices):
    [cho] = sit(server, devices, play(), Cho=PHONE)
    cho.context.set_offline(True)
    tap(cho, "Roll")
    expect(cho.locator(".next .primary")).not_to_have_css("opacity", "1")
    cho.context.set_offline(False)
    result(cho, "Keiko fails")
