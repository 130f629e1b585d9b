"""What the world quotes of the story: hooks, titles, first words and Previously."""

from itertools import islice
from random import Random
from typing import get_args

import pytest

from inglenook.campaign.chronicle.search import search
from inglenook.campaign.world.keeping import title_for
from inglenook.oracle.drawing import Oracle
from inglenook.oracle.shipped import Mood, shipped_tables
from tests.support.chronicle import Book, recap_of


@pytest.fixture
def book():
    book = Book("persistent_fantasy")
    book.start_session()
    return book


@pytest.mark.parametrize(
    ("title", "post", "begins"),
    [
        (
            "长安",
            "我们走了很久。" * 50 + "长安起火了。没人离开。我们走。",
            "长安起火了。 没人离开。",
        ),
        ("长安", "长安" + "很远" * 200, "长安很远很远"),
        ("Qaresh", "Qaresh screams A" + "a" * 400, "Qaresh screams Aaaa"),
        ("काशी", "हम चले। " * 50 + "काशी जल गई।", "काशी जल गई।"),
    ],
    ids=["chinese", "unbroken", "scream", "hindi"],
)
def test_a_long_post_in_any_script_gives_a_hook_of_its_words(book, title, post, begins):
    page = book.note(title)
    book.send("Ann", "post", text=post)
    hook = book.read().last_heard(page)[1]
    assert hook.startswith(begins)
    assert len(hook) <= 240


def test_a_name_does_not_link_inside_a_word_that_is_spelt_with_vowel_signs(book):
    ram = book.note("राम")
    names = book.read().names
    assert [names.named_in(text) for text in ("राम आया।", "विराम", "रामायण")] == [(ram,), (), ()]


def test_a_page_is_kept_from_a_sentence_that_has_its_whole_name(book):
    book.send("Ann", "post", text="Ashes fall on Ashford. We ride to Ash.")
    page = book.note("Ash")
    assert book.read().note(page).card.first_words == "We ride to Ash."


def test_a_long_first_line_ends_at_a_word_and_shows_that_it_goes_on(book):
    page = book.note("Qaresh", "Its walls are unclimbable. " * 30)
    assert book.read().note(page).card.first_words.endswith(" walls are…")


@pytest.mark.parametrize("command", ["post", "note_situation"])
def test_previously_opens_on_a_line_and_not_on_a_whole_page(book, command):
    book.send("Ann", command, text="The rain goes on and on. " * 200)
    book.end_session()
    book.start_session()
    [opening] = book.read().previously(2).scenes
    assert opening.startswith("The rain goes on")
    assert len(opening) <= 240


@pytest.mark.parametrize("mood", get_args(Mood))
def test_no_kept_draw_has_a_title_that_stops_in_mid_phrase(mood):
    tables = shipped_tables(mood).values()
    drawn = Oracle(tables, Random(1), set()).results([each for each in tables if each.leads])
    texts = {each.text for each in islice(drawn, 400)}
    assert not [text for text in texts if text[len(title_for(text)) :].lstrip()[:1].isalnum()]


@pytest.mark.parametrize(
    ("drawn", "title"),
    [
        ("1,000 crows land at 3:00, and wait.", "1,000 crows land at 3:00"),
        ("Rumour: the well is dry, or worse.", "Rumour: the well is dry"),
        ("一座空城，夜里有钟声。", "一座空城"),
        ("[[Qaresh|The city]] burns", "Qaresh"),
    ],
)
def test_a_kept_draw_is_named_for_its_first_clause(drawn, title):
    assert title_for(drawn) == title


def test_a_post_is_spoken_under_the_name_that_its_character_ended_the_session_with(book):
    vorr = book.hero("Ann", "Captian Vorr")
    book.send("Ann", "post", text="Hold the gate!", character=vorr)
    book.send("Ann", "name_character", character=vorr, name="Captain Vorr")
    assert "Captain Vorr (Ann): Hold the gate!" in recap_of(book)
    assert "Captian" not in recap_of(book)


def test_the_wrap_up_adds_to_a_summary_even_of_ones_own(book):
    book.send("Hana", "end_session", summary="We crossed the salt.")
    for _ in range(2):
        book.send("Hana", "wrap_up", session=1, summary="Moh lost a boot.")
    assert book.read().chapter(1).summary == "We crossed the salt.\nMoh lost a boot."


def test_a_post_outlasts_the_undone_start_of_its_session(book):
    book.end_session()
    book.start_session()
    book.send("Ann", "post", text="We wake in Qaresh.")
    book.send("Hana", "undo")
    chronicle = book.read()
    assert search(chronicle, "Qaresh").total == 1
    assert "We wake in Qaresh." in chronicle.for_chat(chronicle.sessions()[-1].number)


def test_a_session_told_only_in_posts_is_recalled_by_its_first_and_its_last(book):
    book.hero("Ann", "Moh")
    for text in ("We set out.", "It rains.", "The bridge falls."):
        book.send("Ann", "post", text=text)
    book.send("Ben", "post", text="Same time next week?", aside=True)
    book.end_session()
    book.start_session()
    assert book.read().previously(2).scenes == ("We set out.", "The bridge falls.")


def test_a_private_draw_is_shown_with_what_has_been_heard_since(book):
    book.note("Qaresh")
    book.end_session()
    book.start_session()
    book.send("Gwen", "draw_privately")
    book.send("Ann", "post", text="Qaresh burns.")
    held = book._table.view(book.seat("Gwen")).private_draws[0]
    book.send("Gwen", "show_results", results=[held.id])
    assert book._table.view("").draws[0].text == "Qaresh. Last heard of in session 2: Qaresh burns."
