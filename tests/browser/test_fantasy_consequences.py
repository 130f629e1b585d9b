"""A tap in Persistent Fantasy does what it says: real dice, offers, warnings and wording."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import live, tap, uncovered, visit
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.fantasy_screens import (
    conflict,
    faces,
    fiction,
    fighter,
    go_ahead,
    invoke,
    main_button,
    roll_early,
    sheet,
    sit_down,
    submit,
    tap_afresh,
    type_dice,
)

pytestmark = pytest.mark.sweep


def four_dice_against_five():
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "desert")
    table.invoke("Ila", "duellist")
    return table


def test_the_main_button_rolls_the_typed_faces_or_says_why_not(server, devices):
    page = sit_down(server, devices, four_dice_against_five())
    type_dice(page, Moh="3 3 2", Ila="6 5 3 2 1")
    tap(page, "Real dice")
    tap(page, "Ready: roll")
    expect(page.locator(".refusal")).to_be_visible()
    expect(page.locator(".refusal")).to_contain_text("Moh: This roll needs 4 dice")
    tap(page.get_by_role("group", name="Real dice for Moh"), "1", exact=False)
    page.reload()
    tap(live(page), "Ready: roll")
    assert (faces(page, "Moh"), faces(page, "Ila")) == ("3321", "65321")


def test_faces_that_were_sent_are_shown_and_outlast_a_newcomer_and_a_pause(server, devices):
    ben, ann = sit_down(server, devices, four_dice_against_five(), "Ben", "Ann")
    type_dice(ben, Ila="6 5 3 2 1")
    tap(ben, "I’m ready")
    expect(ben.locator(".real-dice input")).to_have_attribute("value", "6 5 3 2 1")
    expect(fighter(ann, "Ila")).to_contain_text("real dice")
    tap(ben, "Wait, not ready")
    tap_afresh(ben, "I’m ready")
    expect(ben.get_by_role("button", name="Wait, not ready")).to_be_visible()
    for name in ("Sides", "Strength 2", "Beside Moh"):
        tap(ann, name)
    for page in (ben, ann):
        expect(fighter(page, "Opponent")).to_be_visible()
    tap_afresh(ben, "I’m ready")
    tap(ann, "Ready: roll")
    assert faces(ann, "Ila") == "65321"


def test_sent_faces_that_no_longer_fit_are_not_rolled_over_unasked(server, devices):
    table = four_dice_against_five()
    table.ready(by="Ben", faces={"Ila": [6, 5, 3, 2, 1]})
    ben = sit_down(server, devices, table, "Ben")
    invoke(ben, "quick 1")
    tap(ben, "I’m ready")
    go_ahead(ben, "The real dice for Ila no longer fit")


def test_a_host_who_is_ready_types_anothers_faces_and_rolls_with_them(server, devices):
    table = four_dice_against_five()
    table.ready()
    ann, _ = sit_down(server, devices, table, "Ann", "Ben")
    type_dice(ann, Ila="6 5 3 2 1")
    tap(ann, "Roll now")
    go_ahead(ann, "Not ready yet: Ben")
    assert faces(ann, "Ila") == "65321"


def test_enter_in_one_players_box_goes_to_the_next_and_rolls_nothing(server, devices):
    page = sit_down(server, devices, four_dice_against_five())
    type_dice(page, Moh="3 3 2 1")
    page.keyboard.press("Enter")
    page.keyboard.type("6 5 3 2 1\n")
    tap(page, "Ready: roll")
    assert (faces(page, "Moh"), faces(page, "Ila")) == ("3321", "65321")


def test_a_refusal_of_faces_goes_when_their_pool_changes(server, devices):
    table = four_dice_against_five()
    ben, ann = sit_down(server, devices, table, "Ben", "Ann")
    type_dice(ben, Ila="6 5 3 2")
    tap(ben, "I’m ready")
    expect(ben.locator(".refusal")).to_contain_text("needs 5 dice")
    tap(visit(ann, f"sheet?subject={table.sheet('Ila').id}"), "Lower duellist")
    expect(ben.locator(".refusal")).to_have_count(0)


def test_a_hosts_own_faces_follow_into_the_form_that_takes_everyones(server, devices):
    ann, _ = sit_down(server, devices, four_dice_against_five(), "Ann", "Ben")
    type_dice(ann, Moh="3 3 2 1")
    expect(ann.locator(".real-dice input")).to_have_count(1)
    roll_early(ann, Ila="6 5 3 2 1")
    assert (faces(ann, "Moh"), faces(ann, "Ila")) == ("3321", "65321")


def test_running_faces_and_words_typed_on_the_stage_go_with_an_exploited_trait(server, devices):
    table = three_heroes(negotiation="running_offers")
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "fisher")
    table.invoke("Ila", "quick", how="She lunges.")
    table.roll(anyway=True, faces={"Moh": [2], "Ila": [1]})
    ben = sit_down(server, devices, table, "Ben")
    ben.get_by_label("Real dice, typed before you tap").fill("6 6 5")
    ben.get_by_label("How it helps").fill("His spirits flee.")
    tap(ben, "Exploit…")
    tap(sheet(ben), "shaman 3")
    expect(fiction(ben).last).to_contain_text("His spirits flee.")
    assert faces(ben, "Ila") == "6651"
    for box in ben.locator("main .extras input:visible").all():
        expect(box).to_have_value("")


def test_words_stay_with_their_trait_whether_typed_before_or_after_its_tap(server, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "desert")
    table.ready()
    ben, cho = sit_down(server, devices, table, "Ben", "Cho")
    box = ben.get_by_label("How it helps")
    box.fill("Before.")
    tap(ben, "duellist 5")
    expect(box).to_have_value("")
    for trait, words in (("proud 2", "After."), ("quick 1", "At the rol.")):
        tap(ben, trait)
        expect(ben.locator(".how-box small")).to_have_text(trait)
        box.fill(words)
    server.dice.script(6, 6, 6, 6, *[1] * 8)
    tap(ben, "Ready: roll")
    told = ["Moh desert 4", "Ila: Before. duellist 5", "Ila: After. proud 2"]
    expect(fiction(cho)).to_have_text([*told, "Ila: At the rol. quick 1"])
    for page in (ben, cho):
        expect(page.locator(".verdict")).to_be_visible()
    expect(fiction(cho).last).to_be_in_viewport(ratio=1)

    tap(ben, "All the words, to read or mend")
    tap(ben, "Ila, on quick 1")
    sheet(ben).get_by_role("textbox").fill("At the roll.")
    tap(ben, "Save")
    expect(fiction(cho).last).to_contain_text("At the roll.")


def test_anothers_roll_leaves_me_the_words_that_i_am_typing(server, devices):
    ben, ann = sit_down(server, devices, four_dice_against_five(), "Ben", "Ann")
    ben.get_by_label("How it helps").fill("She is first")
    server.dice.script(6, 6, 6, 6, *[1] * 5)
    roll_early(ann)
    expect(ben.locator(".verdict")).to_be_visible()
    ben.keyboard.type(" to the ford.\n")
    expect(fiction(ann).last).to_have_text("Ila: She is first to the ford. duellist 5")


def test_unsent_faces_stay_with_their_conflict(server, devices):
    page = sit_down(server, devices, four_dice_against_five())
    type_dice(page, Moh="3 3 2 1")
    tap(page, "Sides")
    tap(page, "Call it off")
    go_ahead(page)
    tap(page, "New conflict")
    tap(page.get_by_role("group", name="Against whom?"), "Ila")
    tap(page, "Open the conflict")
    tap(page, "Real dice")
    expect(page.locator(".real-dice input")).to_have_count(2)
    expect(page.locator(".real-dice input").first).to_have_value("")


def test_an_offer_says_what_it_changes_and_another_starts_from_it(server, devices):
    table = three_heroes()
    table.gain_trait("Ila", name="Thief", value=4)
    ann, ben = sit_down(server, devices, moh_beats_ila(table), "Ann", "Ben")
    ann.get_by_label("What happens?").fill("She is branded.")
    tap(ann, "Give or change a trait")
    ann.get_by_label("Trait", exact=True).first.fill("thief")
    ann.get_by_label("Value").first.fill("1")
    tap(ann, "Offer as Moh")
    expect(ben.locator(".offer")).to_contain_text("Ila's Thief falls from 4 to 1")

    tap(ann, "Offer again as Moh…")
    expect(sheet(ann).get_by_label("What happens?")).to_have_value("She is branded.")
    expect(sheet(ann).get_by_label("Trait", exact=True).first).to_have_value("Thief")
    sheet(ann).get_by_label("Value").first.fill("2")
    submit(ann)
    expect(ben.locator(".offer")).to_contain_text("falls from 4 to 2")
    tap(ben, "Ask for something else…")
    submit(ben)
    expect(main_button(ann)).to_have_text("Offer again as Moh")
    expect(uncovered(ann).get_by_label("What happens?")).to_have_value("She is branded.")
    tap(ben, "Accept after all")
    expect(ann.locator(".aftermath")).to_contain_text("Ila's Thief falls from 4 to 2")


def test_bandits_are_told_in_any_number_and_keep_their_dice_for_another_roll(server, devices):
    table = three_heroes()
    table.open_conflict(sides=["Moh"], opponent={"value": 3, "description": "bandits"}, by="Ben")
    table.join_conflict("Tam", beside="Moh")
    table.invoke("Moh", "shaman")
    table.invoke("Tam", "luck")
    table.throw("331 633 32")
    table.offer("bandits")
    page = sit_down(server, devices, table)
    expect(conflict(page).locator(".verdict")).to_have_text("Bandits won with 1 success")
    tap(page, "Why?")
    told = ["Moh and bandits each dropped 2 dice; Tam dropped 1 die."]
    expect(sheet(page).locator(".matches li:not(.why)")).to_have_text(told)
    tap(page, "Close")
    tap(page, "Veto: take 1 harm")
    tap(page, "Roll again")
    expect(fighter(page, "bandits").locator(".count")).to_have_text("3")


def test_a_bystander_has_no_main_button_and_is_warned_of_an_empty_pool(server, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    cho = sit_down(server, devices, table, "Cho")
    expect(cho.locator(".next button")).to_have_count(0)
    tap(cho, "Sides")
    tap(cho, "Roll now")
    go_ahead(cho, "No dice for Ila: an empty pool gets one, and every other pool doubles.")
    assert len(faces(cho, "Moh")) == 6


def test_going_out_is_foretold_and_then_said_largest(server, devices):
    table = moh_beats_ila(three_heroes())
    table.set_harm("Ila", harm=3)
    table.offer("Moh")
    ben = sit_down(server, devices, table, "Ben")
    tap(ben, "Veto: take 2 harm")
    go_ahead(ben, "puts Ila out for the session")
    expect(ben.locator(".grave strong")).to_have_text("Ila went out")
    expect(ben.locator(".grave")).to_be_in_viewport(ratio=1)


def test_a_sheet_asks_before_a_loss_and_warns_of_death_only_if_it_could_follow(server, devices):
    table = three_heroes()
    table.listed("Moh/Ann", "Moh/Ben")
    page = visit(sit_down(server, devices, table), f"sheet?subject={table.sheet('Moh').id}")
    tap(page.locator("li", has_text="shaman"), "Lose it")
    go_ahead(page, "Take shaman 3 off the sheet?")
    expect(page.locator(".trait-name")).to_have_text(["desert", "fisher"])
    tap(page, "Renounce Moh")
    go_ahead(page, "Moh will stay on the list")
    expect(page.locator(".crest")).to_contain_text("1 entry")
    tap(page, "Renounce Moh for Ben")
    go_ahead(page, "Moh can then die for good")


def test_a_character_whose_group_cannot_come_is_not_offered(server, devices):
    table = three_heroes()
    table.gain_trait("Moh", name="Trusts Tam", value=2)
    table.listed("Moh/Ann")
    table.group("Moh/Ann", "Tam/Cho")
    table.next_session("Ann", "Ben")
    page = sit_down(server, devices, table)
    tap(page, "Choose a character")
    expect(sheet(page).get_by_role("button", name="needs Cho")).to_be_disabled()
    expect(sheet(page)).not_to_contain_text("Bring")
    tap(page, "Close")
    visit(page, "chronicle")
    expect(page.locator(".figure", has_text="needs Cho")).to_have_count(2)
    expect(page.get_by_role("button", name="Play Moh")).to_have_count(0)
