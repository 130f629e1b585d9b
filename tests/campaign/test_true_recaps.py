"""The chronicle outlives new names and partings, and tells the absent all that they missed."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from inglenook.campaign.chronicle.search import search
from inglenook.campaign.chronicle.vault import write_vault
from inglenook.campaign.story.recap_text import recap_text
from inglenook.campaign.world.pictures import AddPicture
from tests.support.chronicle import Book


def in_session(game):
    book = Book(game)
    book.start_session()
    return book


def renamed_hero(book):
    id = book.hero("Ann", "Tam")
    for old, new in (("Tam", "Old Tam"), ("Old Tam", "Pike")):
        book.send("Ann", "name_character", character=old, name=new)
    return id


def renamed_survivor(book):
    id = book.survivor("Ann", "Tam")
    book.send("Ann", "edit_sheet", survivor=id, name="Pike")
    return id


def renamed_npc(book):
    id = book.send("Gwen", "keep_obstacle", name="Tam", npc=True)
    return book.send("Gwen", "keep_obstacle", obstacle=id, name="Pike", npc=True)


@pytest.mark.parametrize(
    ("game", "rename"),
    [("persistent_fantasy", renamed_hero), ("endure", renamed_survivor), ("endure", renamed_npc)],
)
def test_links_and_narration_follow_a_character_through_a_new_name(game, rename):
    book = in_session(game)
    note = book.note("Ford", "Kept by [[Tam]].")
    book.send("Ben", "post", text="Tam waves.")
    id = rename(book)
    chronicle = book.read()
    assert (chronicle.names.page("tam").id, chronicle.names.page("tam").title) == (id, "Pike")
    page = chronicle.character(id)
    assert [card.id for card in page.backlinks] == [note]
    assert "Tam waves." in [told.text for told in page.chapters[0].sentences()]


def test_an_old_name_gives_way_to_whoever_bears_it_now():
    book = in_session("endure")
    renamed_npc(book)
    heir = book.send("Gwen", "keep_obstacle", name="Tam", npc=True)
    assert book.read().names.page("tam").id == heir


@pytest.mark.parametrize(
    "parting", [{"type": "drop_obstacle"}, {"type": "keep_obstacle", "name": "X"}]
)
def test_an_npc_who_is_no_longer_kept_stays_in_past_sessions(parting):
    book = in_session("endure")
    id = book.send("Gwen", "keep_obstacle", name="Halvard", npc=True)
    book.send("Gwen", obstacle=id, **parting)
    chronicle = book.read()
    assert chronicle.character(id).portrait.name == "Halvard"
    assert chronicle.sessions()[0].cast == ("Halvard",)
    assert chronicle.names.page("halvard").id == id


def test_a_player_ticked_by_mistake_has_missed_the_session_and_was_not_at_it():
    book = in_session("endure")
    book.send("Hana", "mark_present", seat=book.seat("Ben"), present=False)
    book.survivor("Ann", "Mara")
    book.send("Ann", "mark_present", present=False)
    book.end_session()
    [chapter] = book.read("Ben").since().chapters
    assert chapter.players == ("Hana", "Gwen", "Gus", "Ann")
    assert [len(book.read(player).missed) for player in ("Ben", "Ann", "Gwen")] == [1, 0, 0]


def test_the_catch_up_has_the_posts_made_between_sessions():
    book = in_session("endure")
    book.send("Ann", "post", text="Seen by all.")
    book.end_session()
    assert book.read("Ben").since().chapters == ()
    book.send("Ann", "post", text="A letter came.")
    assert "A letter came." in recap_text("Salt", book.read("Ben").since())
    book.start_session(["Ann", "Hana"])
    book.end_session()
    book.send("Ann", "post", text="And another.")
    told = recap_text("Salt", book.read("Ben").since())
    assert ["Seen by all." in told, "A letter came." in told, "And another." in told] == [0, 1, 1]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Søren", "soren"),
        ("Soren", "SØREN"),
        ("Łucja", "lucja"),
        ("Æthel", "aethel"),
        ("Straße", "strasse"),
        ("Đorđe", "dorde"),
        ("Kırık", "kirik"),
        ("Zoe\N{COMBINING DIAERESIS}lle", "zoëlle"),
    ],
)
def test_search_finds_a_name_however_its_letters_are_typed(name, typed):
    book = Book()
    book.send("Ann", "post", text=f"Þór and *{name}* wait.")
    [hit] = search(book.read(), typed).hits
    assert hit.excerpt == ("Þór and ", name, " wait.")


def files_of(chronicle):
    write_vault(chronicle, file := BytesIO())
    archive = ZipFile(file)
    return {name.partition("/")[2]: archive.read(name).decode() for name in archive.namelist()}


def test_the_folder_has_a_prepared_traits_value():
    book = Book("persistent_fantasy")
    traits = [{"name": "Teeth", "value": 4}, {"name": "Mange", "value": 1}]
    book.send("Gwen", "prepare", command={"name": "Wolf", "traits": traits})
    assert "- Teeth 4\n- Mange 1" in files_of(book.read("Gwen"))["Prepared.md"]


def test_the_folder_has_a_sessions_summary_and_its_posts_as_markdown():
    book = in_session("persistent_fantasy")
    moh = book.hero("Ann", "Moh")
    book.send("Ann", "post", text="I *dig*.\n\n<b>[[moh|Deeper]]", character=moh)
    book.send("Hana", "end_session", title="Thirst", summary="[[Moh]] dug.")
    session = files_of(book.read())["Sessions/Session 1.md"]
    assert "# Thirst\n" in session
    assert "[[Moh]] dug." in session
    assert "**[[Moh]] (Ann):** I *dig*.\n\n\\<b\\>[[Moh|Deeper]]" in session


def test_the_folder_has_the_links_and_pictures_of_asides():
    book = in_session("persistent_fantasy")
    book.hero("Ann", "Moh")
    picture = book.play("Ben", AddPicture(data=b"a map"))
    book.send("Ben", "post", text=f"For [[moh]]: ![](picture:{picture})", aside=True)
    files = files_of(book.read())
    assert f"> **Ben:** For [[Moh|moh]]: ![[{picture}.webp]]" in files["Sessions/Session 1.md"]
    assert f"Pictures/{picture}.webp" in files
