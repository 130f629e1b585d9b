import re
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

import pytest

from inglenook.campaign.chronicle.search import search
from inglenook.campaign.chronicle.vault import write_vault
from inglenook.campaign.story.recap_text import recap_text
from inglenook.core import limits
from inglenook.core.files import file_name
from tests.support.chronicle import Book
from tests.support.rules import refused


@pytest.fixture
def book():
    book = Book()
    book.start_session(["Gwen", "Ann"])
    book.send("Gwen", "set_scene", text="The boathouse")
    book.zoe = book.send("Gwen", "keep_obstacle", name="Zoë", npc=True)
    book.send("Gwen", "keep_obstacle", name="A mistake")
    book.undo()
    book.send("Ann", "say", text="Zoë bars the door.", narration=True)
    book.send("Ann", "say", text="pizza is here")
    book.send("Ben", "mark_present")
    book.note("Who lit the fire?", kind="thread")
    book.end_session()
    return book


def test_a_recap_tells_the_story_without_chat_or_what_was_undone(book):
    recap = recap_text("Salt", book.read().session(1))
    assert re.sub(r"\d+ \w+ \d{4}", "DATE", recap).splitlines() == [
        "Salt · Session 1",
        "DATE, with Gwen, Ann and Ben",
        "",
        "▸ The boathouse",
        "Enter Zoë.",
        "Ann: Zoë bars the door.",
        "",
        "Still open:",
        "• Who lit the fire?",
    ]
    with refused("no_such_session"):
        book.read().session(2)


def test_a_characters_page_has_their_lines_and_the_narration_that_names_them(book):
    [chapter] = book.read().character(book.zoe).chapters
    assert [told.text for told in chapter.sentences()] == [
        "The boathouse",
        "Enter Zoë.",
        "Zoë bars the door.",
    ]


def test_a_player_has_missed_the_sessions_that_ended_since_their_last(book):
    for _ in range(2):
        book.start_session(["Gwen", "Ann"])
        book.end_session()
    book.start_session()
    missed = {player: list(book.read(player).missed) for player in ("Ann", "Ben", "Gus")}
    assert missed == {"Ann": [], "Ben": [2, 3], "Gus": [1, 2, 3]}


def test_search_finds_every_word_whatever_its_case_or_accent(book):
    book.note("Shed", "Where **Zoë’s** door went.")
    found = search(book.read(), "DOOR zoe")
    assert [(hit.page.title, hit.excerpt) for hit in found.hits] == [
        ("Shed", ("Where ", "Zoë", "’s ", "door", " went.")),
        ("Session 1", ("", "Zoë", " bars the ", "door", ".")),
    ]
    totals = [search(book.read(), query).total for query in ("zoe's", "pizza", "mistake", ".*", "")]
    assert totals == [1, 1, 0, 0, 0]


def test_search_says_how_many_it_left_out(book):
    for _ in range(limits.SEARCH_HITS):
        book.send("Ann", "say", text="more pizza")
    found = search(book.read(), "pizza")
    assert (found.total, len(found.hits)) == (limits.SEARCH_HITS + 1, limits.SEARCH_HITS)


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../etc/passwd", "etc passwd"),
        ('Who? "Me": a\\b*', "Who Me a b"),
        ("con", "_con"),
        ("LPT1.txt", "_LPT1.txt"),
        ("Conan", "Conan"),
        ("The end... ", "The end"),
        ("a\r\n\u202eb", "a b"),
        ("?", "Untitled"),
        ("夜" * 200, "夜" * 33),
    ],
)
def test_a_name_becomes_a_file_name_that_windows_accepts(name, safe):
    assert file_name(name) == safe


def vault(book):
    write_vault(book.read(), file := BytesIO())
    archive = ZipFile(file)
    return [(name, archive.read(name).decode()) for name in archive.namelist()]


def test_every_link_in_the_vault_leads_to_exactly_one_file(book):
    titles = ["Zoë", "Session 1", "chronicle", "A/B", "a:b", "NUL", "#1?", "*"]
    for title in titles:
        book.note(title, " ".join(f"[[{other}]]" for other in [*titles, "Unwritten"]))
    book.send("Gwen", "keep_obstacle", name="zoË", npc=True)
    book.send("Gwen", "keep_obstacle", name="[[x]]|y", npc=True)
    files = vault(book)
    stems = [PurePosixPath(name).stem for name, _ in files]
    assert len({stem.casefold() for stem in stems}) == len(files) == 14
    assert all(file_name(stem) == stem for stem in stems)
    links = {link for _, text in files for link in re.findall(r"\[\[([^|\]]+)", text)}
    assert links == set(stems) - {"Chronicle"}
    assert "[[A B|A/B]] [[a b (2)|a:b]]" in dict(files)["Salt/Places/_NUL.md"]


def test_in_the_vault_a_known_name_is_a_link(book):
    book.send("Ann", "post", text="Zoë sleeps.")
    assert "**Ann:** [[Zoë]] sleeps." in dict(vault(book))["Salt/Sessions/Session 1.md"]


def test_in_the_vault_html_and_images_stay_text(book):
    book.note("Shed", "<img src=x> ![a](b) `<b>` **bold**")
    book.send("Ann", "say", text="<b>\n# *loud*", narration=True)
    files = dict(vault(book))
    assert r"\<img src\=x\> !\[a\](b) \`\<b\>\` **bold**" in files["Salt/Places/Shed.md"]
    assert r"**Ann:** \<b\> \# \*loud\*" in files["Salt/Sessions/Session 1.md"]
