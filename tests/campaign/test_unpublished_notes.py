import io
import zipfile

import pytest

from inglenook.campaign.chronicle.search import search
from inglenook.campaign.chronicle.vault import write_vault
from tests.support.chronicle import Book, drawable
from tests.support.rules import refused


@pytest.fixture
def book():
    return Book()


@pytest.fixture
def note(book):
    return book.note("Vexmoor", by="Gwen", private="The cult sleeps here.")


def titles(book, reader):
    return [card.title for card in book.read(reader).cards()]


def test_a_note_of_private_text_alone_is_its_authors_until_published(book, note):
    assert (titles(book, "Gwen"), titles(book, "Hana"), drawable(book)) == (["Vexmoor"], [], [])
    assert search(book.read("Hana"), "Vexmoor").total == 0
    book.send("Gwen", "publish_note", note=note)
    assert titles(book, "Hana") == drawable(book) == ["Vexmoor"]
    assert book.read("Hana").note(note).private == ()


@pytest.mark.parametrize("type", ["publish_note", "delete_note", "file_note", "write_privately"])
def test_to_anyone_else_it_does_not_exist(book, note, type):
    with refused("no_such_note"):
        book.send("Hana", type, note=note)


def test_its_title_is_free_for_others_and_then_must_change_to_be_published(book, note):
    with refused("title_taken"):
        book.note("vexmoor", "Again.", by="Gwen")
    book.note("Vexmoor", "A village.")
    with refused("title_taken"):
        book.send("Gwen", "publish_note", note=note)


def test_a_body_publishes_it_without_the_titles_it_had(book, note):
    book.send("Gwen", "edit_note", note=note, base=1, title="The moor", body="Fog.")
    assert [revision.title for revision in book.read().note(note).revisions] == ["The moor"]
    assert not book.read().names.page("vexmoor")


def test_a_gm_who_shares_its_text_sees_it_and_it_goes_with_that_text(book, note):
    text = "The cult sleeps here."
    book.send(
        "Gwen", "write_privately", note=note, base=text, text=text, shared_with=[book.seat("Gus")]
    )
    assert titles(book, "Gus") == ["Vexmoor"]
    book.send("Gwen", "write_privately", note=note, base=text)
    assert titles(book, "Gwen") == titles(book, "Gus") == []


def test_a_link_to_a_preparation_leads_to_it_for_its_author_alone(book):
    book.send("Gwen", "prepare", command={"name": "The Eel"})
    book.note("Ford", "Deep.", by="Gwen", private="[[the eel]] waits.")
    assert book.read("Gwen").names.page("the eel").shelf == "prepared"
    assert not book.read("Gus").names.page("the eel")
    write_vault(book.read("Gwen"), file := io.BytesIO())
    vault = zipfile.ZipFile(file)
    assert any(b"[[Prepared|the eel]]" in vault.read(name) for name in vault.namelist())
