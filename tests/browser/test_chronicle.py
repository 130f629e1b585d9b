import re

import pytest
from playwright.sync_api import expect

from inglenook import Campaign
from inglenook.campaign.story.posts import Say
from inglenook.campaign.world.drawing import Draw
from inglenook.campaign.world.oracle_tables import SetOwnShare
from inglenook.games import persistent_fantasy as fantasy
from tests.support.browser import live, tap
from tests.support.chronicle import Book

TRAITS = [{"name": "Knows every ford", "value": 4}, {"name": "Grudging", "value": 2}]
MISSED = ("The ferry sinks.", "The toll doubles.", "The river is dammed.")


def to_the_chronicle(page):
    tap(page, "World")
    tap(page, "Lore")
    return page


@pytest.mark.sweep
def test_a_player_returns_after_three_sessions_reads_the_recap_and_takes_whom_the_oracle_brings(
    server, devices
):
    campaign = Campaign(fantasy.GAME, ["Ann", "Ben", "Cho"], seed=1)
    campaign.start_session()
    campaign.play("Cho", Say(text="Cho was here for this.", narration=True))
    campaign.end_session()
    for night, situation in enumerate(MISSED):
        campaign.start_session(["Ann", "Ben"])
        campaign.play("Ann", fantasy.NoteSituation(text=situation))
        campaign.play("Ben", Say(text="The river rose.", narration=True))
        if night == 0:
            vess = fantasy.CreateNpc(name="Vess", description="a ferrywoman", traits=TRAITS)
            campaign.play("Ben", vess)
        campaign.end_session()
    campaign.play("Ann", SetOwnShare(percent=100))
    campaign.start_session(["Ann", "Ben"])
    id = server.adopt(campaign)

    ann = live(devices.open(server.link(id, campaign.seat("Ann"))))
    cho = devices.open(server.link(id, "invite"))
    tap(cho, "Cho")
    expect(cho.get_by_text("Knocking as")).to_be_visible()
    tap(ann, "Let in")
    expect(cho.locator("#welcome")).to_contain_text("3 sessions since you were last here")
    expect(ann.locator("#welcome")).to_have_count(0)

    expect(cho.locator(".unread")).to_contain_text("3")
    tap(cho, "Since you last played")
    story = cho.get_by_role("article")
    expect(story).to_contain_text(re.compile(".*Vess.*".join([MISSED[0], MISSED[1]]), re.S))
    expect(story.get_by_role("heading", level=2)).to_have_text([f"Session {n}" for n in (2, 3, 4)])
    expect(story).not_to_contain_text("Cho was here")
    cho.get_by_role("link", name="Back to the table").scroll_into_view_if_needed()
    expect(cho.locator(".unread")).to_have_count(0)
    tap(cho, "Back to the table")

    tap(live(cho), "Draw from the oracle")
    expect(cho.locator("#welcome")).to_be_hidden()
    tap(cho, "Choose a character")
    tap(cho, "Vess, a ferrywoman", exact=False)
    expect(ann.locator("#latest")).to_contain_text("Cho plays Vess")


@pytest.mark.sweep
def test_two_phones_edit_one_note_and_follow_its_links(server, devices):
    book = Book()
    id = server.adopt(book)
    ann, ben = (devices.open(server.link(id, book.seat(name))) for name in ("Ann", "Ben"))
    tap(to_the_chronicle(ann), "New place")
    ann.get_by_label("Title", exact=True).fill("The ford")
    ann.get_by_label("What everyone knows").fill("It is deep.")
    ann.get_by_label("Private").fill("I took the toll.")
    tap(ann, "Save the note")
    expect(ann.get_by_role("article")).to_contain_text("I took the toll.")

    to_the_chronicle(ben)
    ben.get_by_label("Search the world").fill("DEEP")
    tap(ben, "Search")
    tap(ben, "The ford", exact=False)
    for page, text in ((ann, "It is deep. Eels bite."), (ben, "Below [[The mill]]. It is deep.")):
        tap(page, "Edit")
        page.get_by_label("What everyone knows").fill(text)
    for page in (ann, ben):
        tap(page, "Save the note")
        expect(page.get_by_role("heading", level=1)).to_have_text("The ford")
    expect(ben.locator(".written")).to_have_text("Below The mill. It is deep. Eels bite.")

    tap(ben, "The mill")
    tap(ben, "Save the note")
    expect(ben.locator("section", has_text="Mentioned in")).to_contain_text("The ford")

    expect(ann.locator(".written a:not(.unwritten)")).to_have_text("The mill")
    tap(ann, "The mill")
    expect(live(ann).get_by_role("heading", level=1)).to_have_text("The mill")
    tap(ben, "Refile or delete it")
    tap(ben, "Delete the note")
    tap(ben, "Go ahead")
    expect(ann.locator("[data-panel=note]")).not_to_contain_text("The mill")
    expect(ann.locator("main .empty")).to_contain_text("note")


def test_a_hidden_npc_is_prepared_revealed_and_hidden_again_by_undo(server, devices):
    book = Book("persistent_fantasy")
    book.start_session()
    id = server.adopt(book)
    gwen, ann = (live(devices.open(server.link(id, book.seat(name)))) for name in ("Gwen", "Ann"))
    tap(to_the_chronicle(gwen), "Prepared")
    gwen.locator('[name="command.name"]').fill("Vess")
    gwen.locator('[name="command.traits.0.name"]').fill("Grudging")
    with gwen.expect_navigation():
        tap(gwen, "Keep it hidden")
    expect(gwen.locator(".secret")).to_contain_text("Grudging 3")
    assert "Vess" not in ann.content()

    tap(gwen, "Reveal")
    tap(gwen, "Go ahead")
    expect(ann.locator("#latest")).to_contain_text("Vess")
    gwen.wait_for_url("**/table")
    tap(live(gwen), "Undo")
    expect(ann.locator("#latest")).not_to_contain_text("Vess")
    tap(to_the_chronicle(gwen), "Prepared")
    expect(gwen.get_by_role("button", name="Reveal")).to_be_visible()


def saved(page, name, folder):
    with page.expect_download() as download:
        tap(page, name)
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


@pytest.mark.sweep
def test_a_host_ends_the_night_sends_a_page_round_and_moves_the_campaign(server, devices, tmp_path):
    campaign = Campaign(fantasy.GAME, ["Ann", "Ben"], name="Salt: a road?", seed=1)
    campaign.start_session()
    moh = campaign.play(
        "Ben", fantasy.CreateCharacter(name="Moh", traits=[*TRAITS, {"name": "Fisher", "value": 1}])
    )
    campaign.play("Ann", fantasy.AddEntry(character=moh, player=campaign.seat("Ben")))
    campaign.play("Ann", Draw())
    id = server.adopt(campaign)
    ann = devices.open(server.owner_link)
    ann.goto(f"{server.url}/c/{id}/table")
    tap(ann, "Ann (host)")
    tap(live(ann), "More")
    tap(live(ann), "End session 1")
    tap(ann, "Go ahead")

    page = saved(ann, "Save the page", tmp_path)
    assert page.name == "Session 1 of Salt a road.html"
    offline = devices.open(page.as_uri(), offline=True)
    expect(offline.locator("section", has_text="The likely cast")).to_contain_text("MohBen")
    expect(offline.locator("section", has_text="The sheets")).to_contain_text("Knows every ford")

    ann.goto(f"{server.url}/c/{id}/campaign")
    export = saved(ann, "Export the campaign", tmp_path)
    (cut := tmp_path / "cut.jsonl").write_bytes(export.read_bytes()[:-40])
    ann.goto(server.url)
    tap(ann, "Import a campaign")
    ann.get_by_label("An exported campaign").set_input_files(cut)
    expect(ann.locator("#import")).to_contain_text("It was cut short")
    ann.get_by_label("An exported campaign").set_input_files(export)
    tap(ann, "Ben")
    expect(live(ann).locator(".campaign-name")).to_contain_text("Ben")
    expect(ann.locator("main")).to_contain_text("Send session 1 round")
    assert id not in ann.url
