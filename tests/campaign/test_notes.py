import pytest

from inglenook.core import limits
from inglenook.plugins import all_games
from inglenook.table.library import contents
from tests.support.chronicle import Book, drawable
from tests.support.rules import refused


@pytest.fixture
def book():
    return Book()


def test_two_people_editing_one_note_lose_nothing(book):
    note = book.note("Ford", "It is deep.")
    book.send("Ann", "edit_note", note=note, base=1, title="Old ford", body="It is deep. Eels.")
    book.send("Ben", "edit_note", note=note, base=1, title="Ford", body="It is deep.\nA toll.")
    newest, *older = book.read().note(note).revisions
    assert (newest.title, newest.body) == ("Old ford", "It is deep. Eels.\nA toll.")
    assert [revision.body for revision in older] == [
        "It is deep.\nA toll.",
        "It is deep. Eels.",
        "It is deep.",
    ]


def test_an_edit_whose_base_is_no_longer_kept_keeps_both_texts(book):
    note = book.note("Ford")
    for base in range(1, limits.REVISIONS + 2):
        book.send("Ann", "edit_note", note=note, base=base, title="Weir", body=f"Draft {base}.")
    book.send("Ben", "edit_note", note=note, base=1, title="Weir", body="Late.")
    revisions = book.read().note(note).revisions
    assert (revisions[0].body, revisions[0].clashed) == ("Draft 31.\nLate.", True)
    assert len(revisions) == limits.REVISIONS
    assert book.read().names.page("ford").id == note


def test_a_merge_past_the_limit_is_refused_and_not_cut(book):
    note = book.note("Ford")
    book.send("Ann", "edit_note", note=note, base=1, title="Ford", body="a" * 15_000)
    with refused("note_too_long"):
        book.send("Ben", "edit_note", note=note, base=1, title="Ford", body="b" * 15_000)


def test_notes_past_the_campaigns_limits_are_refused(book, monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 2)
    monkeypatch.setattr(limits, "NOTE_CHARACTERS", 10)
    book.note("One", "123456")
    with refused("too_many_notes", "10 characters"):
        book.note("Two", private="123456")
    book.note("Two")
    with refused("too_many_notes", "2 notes"):
        book.note("Three")


def test_a_title_is_unique_and_fit_for_a_link(book):
    book.note("King’s Road")
    with refused("title_taken"):
        book.note("king's  ROAD")
    with refused("bad_title"):
        book.note("a|b")


def test_links_lead_to_notes_and_characters_and_back(book):
    hal = book.send("Gwen", "keep_obstacle", name="Halvard", npc=True)
    ford = book.note("Ford", "[[halvard|The old man]] fishes here.")
    mill = book.note("Mill", "Below the [[Ford]].")
    book.send("Ann", "edit_note", note=ford, base=1, title="Weir", body="[[Halvard]]")
    assert [card.id for card in book.read().note(ford).backlinks] == [mill]
    assert [card.id for card in book.read().character(hal).backlinks] == [ford]


def test_a_link_stays_with_a_renamed_note_however_often_it_is_edited(book):
    note = book.note("Ford")
    for base, title in enumerate(["Weir", *["Dam"] * 40], 1):
        book.send("Ann", "edit_note", note=note, base=base, title=title, body=f"Draft {base}.")
    with refused("title_taken", "lead to “Dam”"):
        book.note("weir")
    assert book.read().names.page("weir").id == book.read().names.page("ford").id == note
    book.send("Ann", "edit_note", note=note, base=42, title="Weir")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("private", ["He drowned his brother.", "Secret: Tam drowned a brother!"])
def test_words_moved_to_the_private_part_leave_the_revisions(book, order, private):
    note = book.note("Tam", "Tam is the miller.", by="Ben")
    edit = {"type": "edit_note", "note": note, "title": "Tam"}
    book.send("Gwen", **edit, base=1, body="Tam is the miller. He drowned his brother.")
    cutting = {**edit, "base": 2, "body": "Tam is the miller."}
    for command in [cutting, {"type": "write_privately", "note": note, "text": private}][::order]:
        book.send("Gwen", **command)
    assert [old.number for old in book.read("Ben").note(note).revisions] == [3, 1]
    assert [old.number for old in book.read("Gwen").note(note).revisions] == [3, 2, 1]


def test_nobody_can_take_a_writers_words_from_them_by_making_them_private(book):
    note = book.note("Tam", "He drowned his brother.", by="Gwen")
    book.send("Ann", "write_privately", note=note, text="He drowned his brother.")
    book.send("Ann", "edit_note", note=note, base=1, title="Tam")
    assert book.read("Gwen").note(note).revisions[-1].body == "He drowned his brother."


def test_the_oracle_is_offered_places_factions_and_open_threads(book):
    book.note("Ford", "Deep.", private="a secret")
    book.note("Guild", kind="faction")
    book.note("Who paid?", kind="thread")
    book.send("Ben", "file_note", note=book.note("Who fled?", kind="thread"), closed=True)
    book.send("Ann", "delete_note", note=book.note("Ruin", "Old.", private="mine"))
    assert drawable(book) == [
        "Ford",
        "Guild",
        "Who paid?",
    ]
    book.send("Ann", "set_own_share", percent=100)
    book.send("Ann", "draw")
    drawn = [result.text for result in book._table.view(book.seat("Ben")).draws]
    assert "Who paid? Nothing is known yet." in drawn


def private_text(book, note, reader):
    return [field.text for field in book.read(reader).note(note).private]


def test_private_text_is_its_authors_until_shared_with_a_gm(book):
    note = book.note("Ford", "Deep.", private="Mine.")
    book.send("Ben", "write_privately", note=note, text="Ben’s.", shared_with=[book.seat("Gus")])
    seen = {who: private_text(book, note, who) for who in ("Hana", "Gwen", "Gus", "Ann", "Ben")}
    assert seen == {"Hana": [], "Gwen": [], "Gus": ["Ben’s."], "Ann": ["Mine."], "Ben": ["Ben’s."]}
    with refused("not_a_gm"):
        book.send("Ann", "write_privately", note=note, text="x", shared_with=[book.seat("Hana")])
    book.send("Hana", "set_roles", seat=book.seat("Gus"), gm=False)
    assert private_text(book, note, "Gus") == []


def test_private_text_written_on_two_devices_is_merged(book):
    note = book.note("Ford", "Deep.", private="One.")
    for text in ("One. Phone.", "One. Laptop."):
        book.send("Ann", "write_privately", note=note, base="One.", text=text)
    assert private_text(book, note, "Ann") == ["One. Phone. Laptop."]


def test_deleting_a_note_leaves_private_text_with_its_author(book):
    note = book.note("Ford", "Deep.", private="Mine.")
    with refused("not_running_table"):
        book.send("Ben", "delete_note", note=note)
    book.send("Gwen", "delete_note", note=note)
    assert (private_text(book, note, "Ann"), book.read("Gwen").notes) == (["Mine."], {})
    assert book.read().note(note).revisions[0].body == ""
    book.send("Ann", "write_privately", note=note, base="Mine.")
    assert not [r for r in contents(book)[0].records.all() if r.type in ("note", "private_text")]


@pytest.mark.parametrize("game", all_games())
def test_a_reveal_can_be_undone_and_made_again(game):
    book = Book(game)
    fields = {"name": "Vess", "npc": True} if game == "endure" else {"name": "Vess"}
    prepared = book.send("Gwen", "prepare", command=fields, shared_with=[book.seat("Gus")])
    assert (book.read().portraits, book.journal("Ann")) == ({}, [])

    vess = book.send("Gus", "reveal", preparation=prepared)
    assert book.read().portraits[vess].name == "Vess"
    with refused("already_revealed"):
        book.send("Gwen", "reveal", preparation=prepared)

    book.note("Notes never block an undo")
    book.undo()
    assert book.read().portraits == {}
    assert [(p.name, p.revealed) for p in book.read("Gwen").prepared] == [("Vess", False)]
    assert book.send("Gwen", "reveal", preparation=prepared) in book.read().portraits


def test_a_preparation_does_not_exist_for_others_and_changes_only_for_its_author(book):
    prepared = book.send("Gwen", "prepare", command={"name": "V"}, shared_with=[book.seat("Gus")])
    for type in ("reveal", "discard_preparation"):
        with refused("no_such_preparation"):
            book.send("Hana", type, preparation=prepared)
    with refused("not_yours"):
        book.send("Gus", "prepare", preparation=prepared, command={"name": "W"})
    with refused("bad_field", "Name: this is needed"):
        book.send("Gwen", "prepare", preparation=prepared, command={})
    book.send("Gwen", "discard_preparation", preparation=prepared)
    assert book.read("Gus").prepared == []
