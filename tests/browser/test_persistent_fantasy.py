"""Persistent Fantasy in real browsers: whole sessions, from phones and from one laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, live, tap, visit
from tests.support.fantasy import Table, three_heroes
from tests.support.fantasy_screens import (
    conflict,
    fiction,
    fighter,
    go_ahead,
    main_button,
    member,
    roll_early,
    sheet,
    sit_down,
    submit,
    tap_afresh,
)
from tests.support.server import ProcessServer


def make(page, name, *traits):
    tap(page, "Choose a character")
    tap(page, "Make a character")
    sheet(page).get_by_label("Name", exact=True).fill(name)
    for number, trait in enumerate(traits, 1):
        sheet(page).get_by_label(f"Trait {number}").fill(trait)
    tap(page, "Enter the story")
    expect(member(page, name)).to_be_visible()


def invoke(page, character, trait, dice):
    tap(page, trait)
    expect(fighter(page, character).locator(".count")).to_have_text(str(dice))


def open_sheet_of(page, name):
    member(page, name).click()
    tap(page, "The whole sheet")
    page.wait_for_url(lambda url: "/sheet" in url)
    return live(page)


def test_three_phones_play_two_sessions_across_a_killed_server(devices, tmp_path):
    with ProcessServer(tmp_path / "inglenook.db") as server:
        host = server.host()
        invite = host.link()
        ann = live(devices.open(host.link("Ann")))
        ben, cho = devices.join(invite, "Ben"), devices.join(invite, "Cho")
        expect(ann.get_by_role("checkbox", name="Cho")).to_be_checked()
        tap(ann, "Start session 1")
        make(ann, "Moh", "Desert", "Shaman", "Fisher")
        make(ben, "Ila", "Duellist", "Proud", "Quick")
        make(cho, "Tam", "Haggler", "Roads", "Lucky")

        tap(ann, "New conflict")
        tap(ann.get_by_role("group", name="Against whom?"), "Ila")
        tap(ann, "A third side")
        tap(ann.get_by_role("group", name="Against both"), "Tam")
        tap(ann, "Open the conflict")
        expect(conflict(cho)).to_contain_text("Moh against Ila against Tam")
        roll_early(ann, Moh="4", Ila="4", Tam="4")
        expect(conflict(ben).locator(".verdict")).to_contain_text("A tie")

        invoke(ann, "Moh", "Fisher 2", 2)
        invoke(ben, "Ila", "Quick 2", 2)
        invoke(cho, "Tam", "Half of Lucky 2", 1)
        expect(ann.locator(".count")).to_have_text(["2", "2", "1"])
        roll_early(ann, Moh="6 5", Ila="2 1", Tam="3")
        expect(conflict(cho)).to_contain_text("Moh won with 2 successes")
        tap(ann, "Offer as Moh")
        tap(ben, "Veto: take 2 harm")
        expect(member(cho, "Ila")).to_contain_text("harm 2")

        tap(ben, "Roll again")
        expect(ben.get_by_role("button", name="Quick 2: Harm 2 blocks").first).to_be_disabled()
        laptop = live(devices.open(host.link("Ann"), LAPTOP))
        the_list = laptop.locator("[data-panel=glance] .who b")
        tap(ben, "Spend an entry: +3")
        expect(the_list).to_have_text(["Tam"])
        expect(ben.locator("#latest")).to_contain_text("spent an entry")
        tap(ben, "Undo")
        expect(the_list).to_have_text(["Ila", "Tam"])
        tap(ann, "Sides")
        tap(ann, "Call it off")
        go_ahead(ann)
        expect(conflict(ann)).to_have_count(0)
        host.play("end_session")
        expect(cho.locator("#gathering")).to_be_visible()

        server.kill()
        expect(cho.locator("#offline")).to_be_visible()
        server.start()
        expect(cho.locator("#offline")).to_be_hidden()
        tap(cho, "Ben")
        tap(cho, "Start session 2")
        expect(ann.locator("#cast li")).to_contain_text(["Ben is not here.", "Tam for Cho"])
        tap(ann, "Confirm the cast")
        expect(member(cho, "Tam")).to_be_visible()
        expect(the_list).to_have_text(["Ila"])


@pytest.mark.sweep
def test_one_laptop_plays_for_everyone_with_no_typing_and_few_taps(server, devices):
    table = Table(["Ann", "Ben"])
    table.end_session()
    page = sit_down(server, devices, table, size=LAPTOP)
    tap(page, "Start session 2")
    tap(page, "Draw from the oracle")
    for seated in (1, 2):
        main_button(page).click()
        page.locator("button.idea:enabled").first.click()
        expect(page.locator(".figure")).to_have_count(seated)
    page.evaluate("taps = 0; addEventListener('pointerdown', () => taps++)")

    tap(page, "New conflict")
    page.get_by_role("group", name="Against whom?").get_by_role("checkbox").last.click()
    tap(page, "Open the conflict")
    expect(page.locator("[data-hand]")).to_have_count(2)
    for side in (0, 1):
        dice = 0
        for trait in page.locator("[data-hand]").nth(side).locator(".full").all()[:2]:
            dice += int(trait.locator("b").inner_text())
            trait.click()
            expect(page.locator(".count").nth(side)).to_have_text(str(dice))
        server.dice.script(*[6 - side] * dice)
    tap(page, "Ready: roll")
    tap(page, "Offer as", exact=False)
    tap(page, "Accept")

    expect(page.locator(".aftermath")).to_contain_text("It went as")
    assert page.evaluate("taps") <= 12
    expect(page.locator("#latest")).to_contain_text("Ben, by Ann")


@pytest.mark.sweep
def test_three_taps_add_a_nameless_opponent(server, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    page = sit_down(server, devices, table, "Cho")
    for name in ("Sides", "Strength 4", "Beside Ila"):
        tap(page, name)
    expect(fighter(page, "Opponent").locator(".count")).to_have_text("4")
    expect(conflict(page)).to_contain_text("Moh against Ila and Opponent")


@pytest.mark.sweep
def test_a_half_typed_description_survives_another_players_action(server, devices):
    table = three_heroes(written_descriptions=True)
    table.conflict("Moh", "Ila")
    ben, ann = sit_down(server, devices, table, "Ben", "Ann")
    words = ben.get_by_label("How it helps")
    tap(ben, "proud 2")
    expect(ben.locator("#toast")).to_contain_text("Write how proud comes into it")
    words.fill("She draws, and")

    ann.get_by_label("How it helps").fill("He asks the sand.")
    tap(ann, "shaman 3")
    expect(fiction(ben)).to_contain_text("He asks the sand.")
    expect(words).to_be_focused()
    ben.keyboard.type(" waits.")
    tap(ben, "duellist 5")
    expect(fiction(ann).last).to_contain_text("She draws, and waits.")


@pytest.mark.sweep
def test_a_group_moves_over_from_paper_is_declared_and_is_cast(server, devices):
    table = Table()
    table.end_session()
    page = visit(sit_down(server, devices, table), "paper")
    page.get_by_label("Characters").fill("Moh: Trusts Ila 2\nIla: Duellist 5\nTam: Roads 3")
    page.get_by_label("The list, from the top").fill("Ila (Ben)\nTam (Zed)")
    tap(page, "Read it")
    expect(page.locator(".refusal")).to_contain_text("Line 2 of the list")
    page.get_by_label("The list, from the top").fill("Ila (Ben)\nTam (Cho)\nMho (Ann)")
    tap(page, "Read it")
    expect(page.locator(".refusal")).to_contain_text("Did you mean Moh?")
    page.get_by_label("The list, from the top").fill("Ila (Ben)")
    tap(page, "Read it")
    understood = page.locator("#understood")
    expect(understood).to_contain_text("Trusts Ila 2")
    page.get_by_label("The list, from the top").fill("Ila (Ben)\nTam (Cho)\nMoh (Ann)")
    expect(page.get_by_role("button", name="Bring them in")).to_be_hidden()
    tap(page, "Read it")
    expect(understood).to_contain_text("2. Tam, played by Cho")
    tap(page, "Bring them in")
    page.wait_for_url("**/list")

    tap(visit(page, "chronicle"), "Declare a group…")
    page.get_by_label("Member 1").select_option(label="Moh")
    page.get_by_label("Member 2").select_option(label="Ila")
    submit(page)
    expect(page.get_by_role("heading", name="Moh's company")).to_be_visible()

    forecast = visit(page, "list").locator("#forecast")
    expect(forecast.locator(".taken b")).to_have_text(["Ila", "Moh"])
    tap(page, "Ann")
    expect(forecast.locator("li")).to_contain_text(["needs Ann", "Tam for Cho"])

    tap(visit(page, "table"), "Start session 2")
    tap(page, "Confirm the cast")
    expect(page.locator("main .member b")).to_have_text(["Ila", "Moh"])


@pytest.mark.sweep
def test_two_owners_agree_on_a_respite(server, devices):
    table = three_heroes()
    table.listed("Ila/Cho", "Moh/Ann", "Ila/Ben")
    ben, cho = sit_down(server, devices, table, "Ben", "Cho")
    tap(open_sheet_of(ben, "Ila"), "Agree to a respite for Ila")
    tap(cho, "Begin it…")
    submit(cho)
    expect(member(cho, "Ila")).to_contain_text("resting")
    expect(visit(cho, "list").locator(".ledger:not(.casting) .who b")).to_have_text(["Moh"])


@pytest.mark.sweep
def test_traits_npcs_and_rulings_are_all_within_a_phones_reach(server, devices):
    page = sit_down(server, devices, three_heroes())
    tap(page, "Add an NPC")
    npc = page.locator("#npc-form")
    npc.get_by_label("Name, if it has one").fill("Senn")
    npc.get_by_label("Trait 1").fill("Crown")
    npc.get_by_label("Kind").first.select_option("corruption")
    npc.get_by_label("Trait 2").fill("Spears")
    tap(page, "Add them")
    tap(open_sheet_of(page, "Senn"), "Use it outside a conflict")
    tap(page, "Transform…")
    page.get_by_label("It becomes").fill("Tyrant")
    submit(page)
    expect(page.locator(".trait-name")).to_have_text(["Tyrant", "Spears"])
    tap(page, "Set harm…")
    page.get_by_label("Harm", exact=True).fill("4")
    submit(page)
    tap(page, "Bring Senn back…")
    submit(page)
    expect(page.locator(".crest")).to_contain_text("Harm 3 of 4")

    tap(visit(page, "list"), "Add an entry…")
    tap(sheet(page), "Senn")
    submit(page)
    expect(page.locator("[data-panel=ledger] .who b")).to_have_text(["Senn"])


@pytest.mark.sweep
def test_a_hosts_phone_keeps_the_moves_of_players_who_have_their_own_a_tap_away(server, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila", "Tam")
    ann, _ = sit_down(server, devices, table, "Ann", "Ben")
    expect(ann.get_by_role("radiogroup", name="Whose traits")).to_have_text("Moh Tam")
    tap(ann.get_by_role("radiogroup"), "Tam")
    expect(ann.get_by_role("button", name="haggler 4", exact=True)).to_be_visible()

    fighter(ann, "Ila").click()
    tap(ann, "Act for Ben")
    tap(sheet(ann).locator("#acting"), "duellist 5")
    expect(fighter(ann, "Ila").locator(".count")).to_have_text("5")
    tap(ann, "Close")
    for ready in ("I’m ready", "Cho is ready"):
        tap_afresh(ann, ready)
        go_ahead(ann, "No dice for")
    server.dice.script(1, *[6] * 10, 2)
    tap_afresh(ann, "Roll now")
    go_ahead(ann, "Not ready yet: Ben.")
    expect(conflict(ann)).to_contain_text("Ila won")
    fighter(ann, "Ila").click()
    tap(ann, "Offer as Ila, with a trait…")
    submit(ann)
    expect(main_button(ann)).to_have_text("Accept")


@pytest.mark.sweep
def test_the_bottom_bar_leads_with_the_verdict(server, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Ila", "proud", by="Ben")
    ann, ben = sit_down(server, devices, table, "Ann", "Ben")
    main_button(ben).click()
    expect(ann.locator("#latest p")).to_have_text(re.compile(r"^\s*Ben\s*Ben is ready"))
    server.dice.script(6, 5, 4, 1, 1)
    main_button(ann).click()
    expect(ann.locator("#latest p")).to_have_text(re.compile(r"^\s*Ann\s*Moh won"))


@pytest.mark.sweep
def test_a_player_on_both_sides_hands_the_opponent_over_from_the_stage(server, devices):
    ben = sit_down(server, devices, three_heroes(), "Ben")
    for name in ("New conflict", "Strength 3", "Open the conflict", "Opponent", "Hand to Cho"):
        tap(ben, name)
    expect(ben.locator("#prompt")).to_contain_text("Waiting for Ben and Cho")


@pytest.mark.sweep
def test_one_laptop_brings_back_a_free_character_for_a_player_without_a_device(server, devices):
    table = three_heroes()
    table.next_session("Ann", "Ben")
    page = sit_down(server, devices, table, size=LAPTOP)
    tap(page, "Choose a character")
    tap(page, "From an earlier story")
    page.wait_for_url(lambda url: "/chronicle" in url)
    tap(live(page), "Ben plays Tam")
    page.wait_for_url("**/table")
    expect(page.locator(".figure", has_text="Tam")).to_contain_text("Ben")


@pytest.mark.sweep
def test_the_last_of_a_group_to_agree_is_told_that_their_own_character_leaves_too(server, devices):
    table = three_heroes()
    table.gain_trait("Moh", name="Trusts Ila", value=2)
    table.listed("Moh/Ann", "Ila/Ben")
    table.group("Moh/Ann", "Ila/Ben")
    table.give_consent("Moh", to="respite")
    ben = sit_down(server, devices, table, "Ben")
    expect(ben.locator("#loose-ends")).to_contain_text("Moh and Ila would leave play")
    tap(ben, "Begin it…")
    submit(ben)
    expect(member(ben, "Ila")).to_contain_text("resting")
