"""Adding pictures from a phone, and finding them on the other screens."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, live, tap
from tests.support.chronicle import Book
from tests.support.pictures import flag, saved

SCENE = {"persistent_fantasy": "Situation", "endure": "Set the scene"}
PHOTO = {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": saved(flag((900, 600)))}


def choose(page, label, file=PHOTO):
    with page.expect_file_chooser() as chooser:
        page.get_by_text(label, exact=True).filter(visible=True).click()
    chooser.value.set_files(file)


def drawn(pictures, width):
    expect(pictures.first).to_have_js_property("naturalWidth", width)


def at_table(server, devices, game):
    book = Book(game)
    book.start_session(["Gwen", "Ann"])
    if game == "endure":
        hero = book.send("Ann", "surprise_me")
    else:
        traits = [{"name": name, "value": 3} for name in ("Bold", "Quick", "Tall")]
        hero = book.send("Ann", "create_character", name="Moh", traits=traits)
    campaign = server.adopt(book)
    gwen, ann = (live(devices.open(server.link(campaign, book.seat(p)))) for p in ("Gwen", "Ann"))
    return f"{server.url}/c/{campaign}", gwen, ann, server.link(campaign, "display"), hero


def test_a_picture_is_posted_and_a_secret_one_is_shown_only_when_asked(server, devices):
    here, gwen, ann, *_ = at_table(server, devices, "endure")
    for page in (gwen, ann):
        page.goto(f"{here}/story")
        live(page)
    ann.get_by_label("Your words").fill("Look at this.")
    choose(ann, "Add a picture", {**PHOTO, "buffer": PHOTO["buffer"][:900]})
    expect(ann.locator("#composer .refusal")).to_contain_text("damaged")
    choose(ann, "Add a picture")
    drawn(ann.get_by_alt_text("Added"), 900)
    ann.reload()
    tap(live(ann), "Post")
    drawn(gwen.locator("#thread .picture img"), 900)
    expect(gwen.locator("#thread")).to_contain_text("Look at this.")

    gwen.goto(f"{here}/chronicle/prepared")
    live(gwen).get_by_label("Name", exact=True).fill("The wolf")
    choose(gwen, "Add a picture", {**PHOTO, "buffer": saved(flag((300, 600)))})
    drawn(gwen.get_by_alt_text("Added"), 300)
    with gwen.expect_navigation():
        tap(gwen, "Keep it hidden")
    tap(gwen, "Reveal")
    tap(gwen, "Not now")
    tap(gwen, "A picture")
    tap(gwen, "Show it to the table")
    expect(ann.locator("#thread .picture")).to_have_count(1)
    tap(gwen, "Go ahead")
    expect(ann.locator("#thread .picture")).to_have_count(2)
    expect(ann.locator("body")).not_to_contain_text("The wolf")


@pytest.mark.parametrize("game", SCENE)
@pytest.mark.sweep
def test_a_scenes_picture_and_a_portrait_are_added_from_the_table(server, devices, game):
    here, gwen, ann, link, hero = at_table(server, devices, game)
    display = live(devices.open(link, size=LAPTOP))
    tap(gwen, SCENE[game])
    choose(gwen, "Show a picture of the scene")
    for page in (ann, display):
        drawn(page.locator(".shown-picture img"), 900)
    assert display.evaluate("parseFloat(document.documentElement.style.fontSize)") > 16
    tap(ann, "Put it away")
    expect(display.locator(".shown-picture")).to_have_count(0)

    if game == "endure":
        tap(gwen, SCENE[game])
    tap(gwen, "Yes or no?")
    gwen.get_by_label("Your question").fill("Is the ford guarded")
    tap(gwen, "Likely")
    expect(gwen.locator("#sheet .grave")).to_contain_text("Is the ford guarded?")

    ann.goto(f"{here}/sheet?subject={hero}")
    choose(live(ann), "Add a portrait")
    expect(ann.get_by_text("Change the portrait")).to_be_visible()
    drawn(display.locator("img.emblem"), 400)


@pytest.mark.sweep
def test_an_added_picture_is_seen_above_the_dock(server, devices):
    here, _, ann, *_ = at_table(server, devices, "endure")
    ann.goto(f"{here}/story")
    live(ann).get_by_label("Your words").fill("We walk on.\n" * 12)
    choose(ann, "Add a picture")
    drawn(added := ann.get_by_alt_text("Added"), 900)
    box = added.bounding_box()
    assert box["y"] + box["height"] <= ann.locator(".dock").bounding_box()["y"]


def test_a_prepared_character_has_a_portrait_that_comes_into_play_with_them(server, devices):
    here, gwen, ann, *_ = at_table(server, devices, "persistent_fantasy")
    gwen.goto(f"{here}/chronicle/prepared")
    live(gwen).get_by_label("Name, if it has one").fill("Wolf")
    choose(gwen, "Add a portrait")
    drawn(gwen.get_by_alt_text("Added"), 400)
    with gwen.expect_navigation():
        tap(gwen, "Keep it hidden")
    drawn(gwen.locator(".secret .portrait"), 400)
    tap(live(gwen), "Change it")
    with gwen.expect_navigation():
        tap(gwen, "Save")
    tap(live(gwen), "Reveal")
    tap(gwen, "Go ahead")
    drawn(ann.locator(".member img.emblem"), 400)
