"""Persistent Fantasy's stage: one screen, one main button, and no surprises."""

import re

import pytest
from playwright.sync_api import expect

from inglenook.campaign.world.drawing import Draw
from inglenook.games.persistent_fantasy import demo
from inglenook.table.library import contents
from tests.support.browser import live, tap
from tests.support.fantasy import NEGOTIATIONS, Table, three_heroes
from tests.support.fantasy_screens import (
    SMALL_PHONE,
    conflict,
    fiction,
    fighter,
    go_ahead,
    main_button,
    needs_scrolling,
    sheet,
    sit_down,
)

FIVE = {"Ann": "Moh", "Ben": "Ila", "Cho": "Tam", "Dev": "Oss", "Eli": "Wren"}


def test_a_duel_takes_twelve_taps_at_most_and_no_scrolling(server, devices):
    table = three_heroes()
    table.listed("Moh/Ann", "Ila/Ben")
    ann, ben = phones = sit_down(server, devices, table, "Ann", "Ben", size=SMALL_PHONE)
    server.dice.script(*[6] * 7, *[1] * 7)
    taps = [
        (ann, ann.get_by_role("button", name="New conflict")),
        (ann, ann.get_by_role("group", name="Against whom?").get_by_role("checkbox", name="Ila")),
        *(
            (page, page.get_by_role("button", name=name, exact=True))
            for page, names in [
                (ann, ["Open the conflict", "desert 4", "shaman 3"]),
                (ben, ["duellist 5", "proud 2", "I’m ready"]),
                (ann, ["Ready: roll", "Offer as Moh"]),
                (ben, ["Accept"]),
            ]
            for name in names
        ),
    ]
    for count, (page, target) in enumerate(taps):
        expect(target).to_be_in_viewport(ratio=1)
        # Until a trait shows, Ready warns of an empty pool.
        expect(target.and_(page.locator("[data-confirm]"))).to_have_count(0)
        assert count < 3 or not any(map(needs_scrolling, phones)), target
        target.click()
        assert page.evaluate("scrollY") == 0
    expect(ann.locator(".aftermath")).to_be_in_viewport(ratio=1)
    assert len(taps) <= 12


@pytest.mark.sweep
def test_a_conflict_left_open_overnight_keeps_its_buttons(group, clock, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Ila", "proud")
    table.throw("652 21")
    table.make_offer("Moh")
    clock.skip(hours=20)
    ben = sit_down(group.server, devices, table, "Ben")
    expect(ben.locator("#prompt")).to_contain_text("quiet for over twelve hours")
    tap(ben, "Veto: take 2 harm")
    expect(ben.locator(".aftermath")).to_contain_text("Vetoed")
    clock.skip(hours=20)
    ben.reload()
    expect(main_button(live(ben))).to_contain_text("End it")


@pytest.mark.sweep
def test_five_players_end_a_conflict_by_their_main_buttons_alone(server, devices):
    phones = {player: devices.open("about:blank", SMALL_PHONE) for player in FIVE}
    for settings in NEGOTIATIONS:
        table = Table(list(FIVE), **settings)
        for player, name in FIVE.items():
            table.hero(player, name, steel=2, wits=2, luck=1)
        table.conflict(["Moh", "Ila"], ["Tam", "Oss"], "Wren")
        for name in FIVE.values():
            table.invoke(name, "steel")
        campaign = server.adopt(table)
        links = {player: server.link(campaign, table.seat(player)) for player in FIVE}
        for player, page in phones.items():
            page.goto(links[player])
            page.wait_for_url(f"**/{campaign}/table")
        host = server.client().enter(links["Ann"])
        server.dice.script(6, 6, 5, 1, 4, 4, 3, 2, 5, 2)

        while (view := host.view())["conflict"]:
            page = phones[view["seats"][view["prompt"]["waiting_for"][-1]]["name"]]
            expect(live(page).locator("#prompt")).to_have_text(view["prompt"]["text"])
            latest = view["latest"]["entry"]["id"]
            expect(page.locator("#latest")).to_have_attribute("data-action", latest)
            if main_button(page).inner_text().startswith("Offer"):
                expect(page.get_by_label("What happens?")).to_be_in_viewport(ratio=1)
            with page.expect_response("**/commands") as answer:
                main_button(page).click()
            assert answer.value.ok, (settings, answer.value.text())
        assert view["boards"][0]["facts"][0][0] == "Settled", settings


def test_a_session_is_played_through_in_another_browser(server, other_devices):
    ann = server.host()
    ben = other_devices.join(ann.link(), "Ben")
    for name in ("Start session 1", "Choose a character", "Make a character"):
        ben.tap(name)
    for label, words in [
        ("Name", "Ila"),
        ("Trait 1", "Duellist"),
        ("Trait 2", "Proud"),
        ("Trait 3", "Quick"),
    ]:
        ben.fill(label, words, within="#sheet")
    ben.tap("Enter the story")
    ben.see("Ila", within=".member")
    ann.play("open_conflict", sides=["Ila"], opponent={"value": 2, "description": "bandits"})
    ann.play("ready")
    ben.fill("How it helps", "She is first to the ford.")
    ben.tap("Duellist 4")
    ben.see("first to the ford", within=".fiction")
    server.dice.script(6, 5, 2, 1, 2, 1)
    ben.tap("Ready: roll")
    ben.see("Ila won with 2 successes", within=".verdict")
    ben.fill("What happens?", "They scatter.")
    ben.tap("Offer as Ila")
    ben.see("They scatter.", within=".offer")
    ann.play("accept_offer")
    ben.see("They scatter.", within=".aftermath")
    ann.play("end_session")
    ben.see("Start session 2", within=".next")


@pytest.mark.sweep
def test_the_main_button_and_the_stage_show_the_exchange_that_waits_for_me(server, devices):
    table = three_heroes(pairwise=True)
    table.conflict("Moh", "Ila", "Tam")
    for name, trait in (("Moh", "shaman"), ("Ila", "proud"), ("Tam", "luck")):
        table.invoke(name, trait)
    table.throw("661 55 43")
    table.make_offer("Moh", exchange=1)
    ann, ben, _ = sit_down(server, devices, table, "Ann", "Ben", "Cho")
    expect(ann.locator("#prompt")).to_contain_text("Ann to offer an outcome, and for Ben to answer")
    for page, button, exchange in ((ann, "Offer as Moh", "beat Tam"), (ben, "Accept", "beat Ila")):
        expect(main_button(page)).to_have_text(button)
        expect(page.locator("main .hint")).to_contain_text(exchange)


@pytest.mark.sweep
def test_anothers_roll_leaves_nobody_scrolled_past_the_action(server, devices):
    table = three_heroes()
    for number in range(12):
        table.gain_trait("Ila", name=f"trick {number}", value=1)
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Ila", "proud")
    table.ready()
    ann, ben = sit_down(server, devices, table, "Ann", "Ben")
    ben.get_by_role("button", name="Sides").scroll_into_view_if_needed()
    server.dice.script(2, 1, 1, 6, 5)
    tap(ann, "Roll now")
    go_ahead(ann)
    expect(ben.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(ben.get_by_label("What happens?")).to_be_in_viewport(ratio=1)


@pytest.mark.sweep
def test_the_dice_fall_before_the_verdict(server, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.invoke("Moh", "shaman")
    table.invoke("Ila", "proud")
    page = sit_down(server, devices, table, reduced_motion="no-preference")
    # A clock that ran on could pass the moment at which it is to pause.
    page.clock.set_fixed_time(1000)
    page.clock.pause_at(1000)
    server.dice.script(6, 5, 2, 2, 1)
    tap(page, "Ready: roll")
    expect(page.locator("#roll .die")).to_have_count(5)
    assert "won" not in page.locator("body").inner_text()
    page.clock.run_for(900)
    expect(page.locator("#roll .cancelled")).to_have_count(2)
    page.clock.run_for(2000)
    expect(conflict(page)).to_contain_text("Moh won with 2 successes")


@pytest.mark.sweep
def test_any_npc_can_be_an_opponent_and_a_nameless_one_of_any_strength(server, devices):
    table = three_heroes()
    for number in range(8):
        table.npc(f"Guard {number}", grit=2)
    table.next_session()
    table.take_character("Moh")
    table.take_character("Ila", by="Ben")
    table.take_character("Tam", by="Cho")
    table.add_entry("Guard 7", player="Ann")
    page = sit_down(server, devices, table)
    tap(page, "New conflict")
    tap(page, "Strength 3")
    page.get_by_label("Someone offstage").select_option(label="Guard 7")
    tap(page, "Open the conflict")
    expect(conflict(page).locator(".stakes")).to_have_text("Moh against Guard 7")
    tap(page, "Sides")
    page.get_by_label("Any other strength").fill("9")
    tap(page, "Beside Guard 7")
    expect(fighter(page, "Opponent").locator(".count")).to_have_text("9")


@pytest.mark.sweep
def test_anothers_trait_is_exploited_from_their_row_with_a_word_on_how(server, devices):
    table = three_heroes()
    table.conflict("Moh", "Ila")
    ben = sit_down(server, devices, table, "Ben")
    fighter(ben, "Moh").click()
    sheet(ben).get_by_label("How it helps").fill("He cannot swim.")
    tap(sheet(ben), "desert 4")
    expect(fiction(ben)).to_have_text("Ila: He cannot swim. Moh's desert 4")
    tap(ben, "desert 4")
    expect(fighter(ben, "Ila").locator(".count")).to_have_text("0")


@pytest.mark.sweep
def test_the_list_says_why_it_casts_nobody(server, devices):
    table = three_heroes()
    table.listed("Tam/Cho")
    table.next_session("Ann", "Ben")
    page = sit_down(server, devices, table, "Ben")
    expect(page.locator("#scene")).to_contain_text("The list casts nobody: every entry was skipped")
    tap(page, "Why?")
    expect(sheet(page)).to_contain_text("Cho is not here.")


@pytest.mark.sweep
def test_every_suggested_character_is_offered_to_players_and_to_a_gm(server, devices):
    table = Table(["Ann", "Gwen"], gms=["Gwen"])
    for _ in range(3):
        table.play("Ann", Draw())
    ann, gwen = sit_down(server, devices, table, "Ann", "Gwen")
    draws = ann.request.get(
        ann.url.replace("/c/", "/api/campaigns/").replace("table", "view")
    ).json()["draws"]
    names = [re.compile(each["name"]) for result in draws for each in result["suggestions"]]
    assert len(names) > 12
    for page, button in ((ann, "Choose a character"), (gwen, "Add an NPC")):
        tap(page, button)
        expect(sheet(page).locator(".idea")).to_have_text(names)
    sheet(gwen).locator(".idea").first.click()
    expect(sheet(ann).locator(".idea").first).to_be_disabled()


@pytest.mark.sweep
def test_a_suggestion_is_edited_wants_are_seen_and_a_nameless_loser_is_named(server, devices):
    table = Table(["Ann", "Ben"])
    table.play("Ann", Draw())
    table.hero("Ben", "Ila", duellist=5, proud=2, quick=1)
    ann, ben = sit_down(server, devices, table, "Ann", "Ben", size=SMALL_PHONE)
    other, idea, *_ = contents(table)[0].session_state.draws[0].suggestions
    tap(ann, "Choose a character")
    drawn = [each for each in contents(table)[0].session_state.draws if each.suggestions]
    expect(sheet(ann).locator(".suggested-by")).to_have_text([each.text for each in drawn])
    firsts = sheet(ann).locator(".suggested-by + .suggested")
    expect(firsts).to_contain_text([each.suggestions[0].name for each in drawn])
    tap(ann, f"Edit {idea.name}")
    expect(sheet(ann).get_by_label("Trait 3")).to_have_value(idea.traits[2])
    sheet(ann).get_by_label("Name", exact=True).fill("Moh")
    sheet(ann).get_by_label("This time, they want").fill("the water back")
    tap(ann, "Enter the story")
    expect(ben.get_by_label("Say what Ila wants")).to_be_in_viewport(ratio=1)
    ben.get_by_label("Say what Ila wants").fill("a fight")
    tap(ben, "Say")
    wants = ["Ila wants a fight.", "Moh wants the water back."]
    for page in (ann, ben):
        expect(page.locator(".want")).to_have_text(wants)

    for name in ("Add an NPC", f"Edit {other.name}"):
        tap(ben, name)
    expect(sheet(ben).get_by_label("Trait 3")).to_have_value(other.traits[2])
    sheet(ben).get_by_label("Name, if it has one").fill("")
    sheet(ben).get_by_label("Description").fill("bandits")
    for name in ("Add them", "New conflict"):
        tap(ben, name)
    tap(ben.get_by_role("group", name="Against whom?"), "bandits")
    for name in ("Open the conflict", "quick 1"):
        tap(ben, name)
    fighter(ann, "Ila").click()
    tap(ann, "Add or take away dice…")
    sheet(ann).get_by_label("Why?").fill("The high ground")
    tap(sheet(ann), "Add or take away dice")
    expect(conflict(ben)).to_contain_text("By a ruling, Ila gained 1 die: The high ground.")
    server.dice.script(6, 6, 6, 6, 1)
    tap(ben, "Ready: roll")
    go_ahead(ben)
    tap(ann, "Name the loser…")
    sheet(ann).get_by_label("Name").fill("Red Senna")
    tap(ann, "Name them")
    expect(fighter(ben, "Red Senna")).to_contain_text("on the list")
    expect(ben.get_by_text("Name the loser")).to_have_count(0)


@pytest.mark.sweep
def test_the_newest_words_are_whole_even_on_a_phone_that_plays_for_three(server, devices):
    page = sit_down(server, devices, demo.play(), size=SMALL_PHONE)
    expect(fiction(page).last).to_contain_text("Is that the new armour?")
    expect(fiction(page).last).to_be_in_viewport(ratio=0.99)


@pytest.mark.sweep
def test_each_winners_successes_can_be_read_on_a_phone(server, devices):
    table = three_heroes()
    allies = ["Margrave Senn of the Soot Court", "Tamsin Ninefingers of Qaresh"]
    for name in allies:
        table.npc(name, cruel=2)
    table.conflict(allies, "Ila")
    for name, trait in zip([*allies, "Ila"], ["cruel", "cruel", "quick"], strict=True):
        table.invoke(name, trait)
    table.throw("65 61 2")
    page = sit_down(server, devices, table, size=SMALL_PHONE)
    verdict = conflict(page).locator(".verdict")
    expect(verdict).to_have_text(f"{allies[0]} won with 2 successes and {allies[1]} with 1")
    assert verdict.evaluate("(words) => words.scrollHeight <= words.clientHeight + 2")
    assert not needs_scrolling(page)
