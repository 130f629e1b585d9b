"""Lines are data: their kinds, their conflicts and tests, and what finally stood."""

import re

from inglenook.campaign.chronicle.search import search
from inglenook.campaign.story.recap_text import recap_text
from inglenook.store.formats import event_data, read_event
from inglenook.table.library import contents
from tests.support.chronicle import Book
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.tables import demos


def test_a_rewritten_situation_takes_the_place_of_the_first():
    book = Book("persistent_fantasy")
    book.start_session()
    book.send("Ann", "note_situation", text="A dragon attacks.")
    book.send("Ann", "say", text="Dust on the road.", narration=True)
    book.send("Ben", "note_situation", text="A caravan is late.")
    chronicle = book.read()
    recap = recap_text("Salt", chronicle.session(1))
    assert recap.endswith("A caravan is late.\nAnn: Dust on the road.")
    assert "dragon" not in recap
    assert chronicle.sessions()[0].opening == "A caravan is late."
    book.undo()
    assert book.read().sessions()[0].opening == "A dragon attacks."
    book.send("Ben", "note_situation", text="")
    assert search(book.read(), "dragon").total == 0


def test_a_corrected_scene_takes_the_place_of_the_old_one_and_a_new_scene_follows_it():
    book = Book()
    book.start_session()
    book.send("Gwen", "set_scene", text="The beach.")
    book.send("Gwen", "set_scene", text="The rfee.")
    book.send("Ann", "say", text="Sharp underfoot.", narration=True)
    book.send("Gwen", "set_scene", text="The reef.", corrects=True)
    recap = recap_text("Salt", book.read().session(1))
    assert re.findall("beach|rfee|reef|underfoot", recap) == ["beach", "reef", "underfoot"]


def test_a_conflicts_lines_carry_its_id_and_no_others_do():
    table = moh_beats_ila(three_heroes())
    conflict = table.state.conflict.id
    table.note_situation(text="Dusk: The well is dry.")
    table.offer("Moh", text="She yields.")
    table.accept_offer("Ila")
    table.npc("Yew", roots=2)
    lines = [
        line for entry in contents(table)[1] for line in entry.lines if line.weight != "detail"
    ]
    assert [(line.kind, line.part_of) for line in lines[4:]] == [
        ("situation", conflict),
        ("verdict", conflict),
        ("outcome", conflict),
        ("situation", ""),
        ("outcome", conflict),
        ("outcome", ""),
    ]


def test_events_are_stored_with_named_fields_and_read_back_the_same():
    for state, entries in demos().values():
        for event in (event for entry in entries for event in entry.events):
            assert read_event(state.game, event_data(event)) == event
    listed = contents(moh_beats_ila(three_heroes()))[1][-1].events[-1]
    assert event_data(listed)["entries"] == [listed.entries[0]._asdict()]


def test_a_plural_name_reads_as_well_as_a_singular_one():
    table = three_heroes()
    table.npc("bandits", threat=2)
    table.conflict("bandits", "Moh")
    table.invoke("bandits", "threat")
    table.invoke("Moh", table.sheet("bandits").traits[0].id)
    table.throw("64 41")
    [reading] = table.seen.conflict.readings
    assert reading.headline == "bandits won with 1 success"
    table.offer("bandits", ("bandits", "threat", 3))
    table.veto("Moh")
    assert "Moh exploited bandits' threat 2" in table.story
    said = " ".join((table.story, reading.why, *(match.text for match in reading.matches)))
    assert not re.search(r"[Bb]andits('s| [a-z]+s\b)", said)


def test_search_reads_a_note_without_its_markup():
    book = Book()
    book.note("The well", "# Dry\n\n- **Cursed** by [[Moh]]'s `kin`\n- 2 * 3 deep")
    [hit] = search(book.read(), "moh's").hits
    assert hit.excerpt == ("Dry - Cursed by ", "Moh's", " `kin` - 2 * 3 deep")
