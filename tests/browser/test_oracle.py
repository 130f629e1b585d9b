import pytest
from playwright.sync_api import expect

from tests.support.browser import live, tap, uncovered

pytestmark = pytest.mark.sweep


def at_the_oracle(server, devices):
    host = server.host("endure")
    page = devices.open(server.link(host.campaign, host.view()["me"]["id"]))
    page.goto(f"{server.url}/c/{host.campaign}/more")
    tap(page, "Draw from random tables", exact=False)
    return host, live(page)


def test_a_gm_imports_a_spreadsheet_answers_its_questions_and_draws(server, devices, tmp_path):
    host, page = at_the_oracle(server, devices)
    tap(page, "Import tables")
    live(page).get_by_label("Paste a list").fill("Roll,Result\n02-Jan,Rope\n3,Oil")
    tap(page, "Preview")
    expect(page.locator(".refusal")).to_contain_text("Line 2: the roll “02-Jan” is a date.")

    folk = tmp_path / "Folk.csv"
    folk.write_text("d4,Name,Trade\n1-3,Oda <3,Cooper\n3-4,Bram,Fowler\n")
    page.get_by_label("Or choose a file").set_input_files(folk)
    preview = page.get_by_role("form", name="Preview")
    expect(preview).to_contain_text("62.5%Oda <3 — Cooper")
    expect(preview.locator(".question legend").first).to_be_in_viewport()
    expect(preview.get_by_role("button", name="Add to the oracle")).to_be_disabled()
    tap(preview, "Rolls, as written.", exact=False)
    expect(preview).to_contain_text("1 question to answer first")
    expect(preview).to_contain_text("Line 3: it overlaps another row at 3")
    expect(preview.get_by_role("list", name="Sample draws").get_by_role("listitem")).to_have_count(
        3
    )
    tap(preview, "Each alone.", exact=False)
    expect(preview).to_contain_text("2 tables, read as CSV")

    names = preview.locator("[data-table=Name]")
    tap(names, "Correct this table")
    names.get_by_label("Its name").fill("Ferrymen")
    names.get_by_label("Its rows").fill("Oda <3^0")
    tap(names, "Update the preview")
    expect(names.locator(".refusal")).to_contain_text("Line 1: a weight must be above 0")
    names.get_by_label("Its rows").fill("Oda <3^3\nHob")
    tap(names, "Update the preview")
    expect(names).to_contain_text("25.0%Hob")
    names.get_by_label("Its rows").fill("<b>Oda</b>^3\nBram")
    page.reload()
    expect(preview).to_contain_text("Choose “Folk.csv” again")
    page.get_by_label("Or choose a file").set_input_files(folk)
    expect(names).to_contain_text("25.0%Bram")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tap(preview, "Add to the oracle")

    page.wait_for_url("**/oracle")
    tap(live(page), "Trade 2 rows")
    assert [table["name"] for table in host.view()["oracle"]["packs"]["Folk"]] == [
        "Ferrymen",
        "Trade",
    ]
    expect(page.locator("summary", has_text="Folk")).to_contain_text("1 of 2 on")
    genre = page.locator("details", has=page.get_by_role("heading", name="Desert island"))
    tap(genre, "Switch all off")
    expect(genre).to_contain_text("0 of 4 on")
    tap(page, "Draw four")
    expect(page.locator("#omens > li")).to_have_count(4)
    assert {result["text"] for result in host.view()["draws"]} == {"<b>Oda</b>", "Bram"}


def test_a_gm_draws_in_private_shows_it_mends_it_rolls_dice_and_puts_it_away(server, devices):
    host, page = at_the_oracle(server, devices)
    host.play("start_session", present=[host.view()["me"]["id"]])
    private, shown = page.locator("#private-draws li"), page.locator("#omens > li")
    tap(page, "Draw in private")
    tap(private.first, "Strike out")
    expect(private).to_have_count(3)
    tap(page, "Show them all")
    expect(shown).to_have_count(3)
    before = shown.first.locator("p").inner_text()
    tap(shown.first, "Draw again")
    expect(shown.first.locator("p")).not_to_have_text(before)

    tap(page, "Roll dice")
    page.get_by_role("textbox", name="Dice").fill("lots")
    tap(page, "Roll")
    expect(page.locator(".refusal")).to_contain_text("as in d20")
    expect(page.locator("[data-pending]")).to_have_count(0)
    tap(page, "2d6")
    expect(page.locator("#latest")).to_contain_text("on 2d6")

    tap(uncovered(page), "Table")
    expect(live(page).locator("#oracle li")).to_have_count(3)
    tap(page, "Put away")
    expect(page.locator("#oracle")).to_have_count(0)


def test_a_shipped_table_is_edited_drawn_from_and_restored(server, devices):
    _, page = at_the_oracle(server, devices)
    tap(page, "Sword and sorcery")
    tap(page, "Edit Names")
    live(page).get_by_label("Rows").fill("Old Hob ^2")
    tap(page, "Save the table")
    page.wait_for_url("**/oracle")
    tap(live(page), "Draw from Names")
    expect(page.locator("#omens")).to_contain_text("Old Hob")

    tap(page, "Edit Names")
    tap(live(page), "Restore the shipped table")
    tap(page, "Go ahead")
    expect(page.locator("#table-names")).to_contain_text("151 rows")


def test_a_pack_saved_on_windows_is_loaded(server, devices, tmp_path):
    host, page = at_the_oracle(server, devices)
    (pack := tmp_path / "pack.txt").write_text("Café\nItems:\nmiller’s cap", "cp1252")
    page.goto(f"{server.url}/c/{host.campaign}/settings")
    tap(live(page), "Load a pack of your own")
    page.get_by_label("A text file").set_input_files(pack)
    tap(page, "Load the file")
    expect(page.locator("#packs")).to_contain_text("Café")
