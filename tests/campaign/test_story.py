"""Posts, and what is offered to whoever narrates."""

import pytest

from inglenook.campaign.story.recap_text import recap_text
from inglenook.core.refusal import Refusal
from inglenook.table.library import contents
from tests.support.chronicle import Book, moves_of


def duel():
    book = Book("persistent_fantasy")
    book.start_session()
    book.moh, book.ila = book.hero("Ann", "Moh"), book.hero("Ben", "Ila")
    book.send("Ann", "open_conflict", sides=["Moh", "Ila"], stakes="Who drinks?")
    book.send("Ann", "invoke", character="Moh", trait="Wits")
    book.send("Ben", "invoke", character="Ila", trait="Wits")
    return book


def ann_wins(book, offer=""):
    book.dice.script(6, 6, 1, 1)
    book.send("Hana", "roll", anyway=True)
    book.send("Ann", "make_offer", text=offer)


def narrators(book):
    players = ("Hana", "Gwen", "Ann", "Ben")
    return [p for p in players if any(m.seat == book.seat(p) for m in moves_of(book, p, "narrate"))]


def test_a_player_speaks_as_their_own_character_or_an_npc_and_no_other():
    book = duel()
    wolf = book.send("Gwen", "create_npc", name="Wolf", traits=[{"name": "Teeth", "value": 2}])
    book.send("Ben", "post", text="Grr", character=wolf)
    with pytest.raises(Refusal, match="for Ann to decide"):
        book.send("Ben", "post", text="I yield.", character=book.moh)
    assert recap_text("Salt", book.read().session(1)).endswith("Wolf (Ben): Grr")


def test_a_mention_is_a_players_whole_name_after_an_at_sign():
    book = Book()
    book.send("Hana", "add_seat", name="Ann Lee")
    book.send("Ben", "post", text="@ann lee and @Gwen, not ben@Hana.test or @Gusto")
    state, log = contents(book)
    assert [state.players()[seat].name for seat in log[-1].lines[0].mentions] == ["Ann Lee", "Gwen"]


@pytest.mark.parametrize(("answer", "narrator"), [("accept_offer", "Ann"), ("veto", "Ben")])
def test_the_winner_is_asked_what_happened_or_else_whoever_vetoed(answer, narrator):
    book = duel()
    ann_wins(book)
    assert narrators(book) == []
    book.send("Ben", answer)
    assert narrators(book) == [narrator]
    [move] = moves_of(book, narrator, "narrate")
    assert (move.label, move.awaited, move.rank) == ("What happened?", None, "step")
    book.send(narrator, **move.filled({"text": "The *last* drop."}))
    assert narrators(book) == []
    assert recap_text("Salt", book.read().session(1)).endswith(f"{narrator}: The _last_ drop.")


def test_nobody_is_asked_what_happened_when_the_offer_has_said_it():
    book = duel()
    ann_wins(book, "Moh drinks.")
    book.send("Ben", "accept_offer")
    assert narrators(book) == []


def test_in_endure_a_success_is_its_players_to_tell_and_a_failure_the_gms():
    book = Book()
    book.start_session()
    book.survivor("Ann", "Mara"), book.survivor("Ben", "Tom")
    book.send("Gwen", "call_test", everybody=True, target=3, about="swim")
    for player, face in (("Ann", 6), ("Ben", 1)):
        book.dice.script(face)
        book.send(player, **moves_of(book, player, "roll")[0].filled({}))
    assert narrators(book) == ["Gwen", "Ann"]
    [move], [skip] = (moves_of(book, "Ann", type) for type in ("narrate", "skip_narration"))
    assert move.fields[0].label == "Swim: Mara succeeds."
    book.send("Ann", **skip.command)
    assert narrators(book) == ["Gwen"]
    book.send("Ann", **move.filled({"text": "On second thoughts."}))
    assert book.journal("Ben")[-1] == "On second thoughts."


def test_a_title_and_a_summary_lead_the_recap_and_can_be_changed():
    book = duel()
    book.send("Ann", "let_go")
    book.send("Hana", "end_session", title="Thirst", summary="[[Moh]] *drank*.")
    first, _, summary, *_ = filter(None, recap_text("Salt", book.read().session(1)).splitlines())
    assert (first, summary) == ("Salt · Session 1: Thirst", "Moh _drank_.")
    book.send("Ben", "summarise", session=1, title="Theft", base={"title": "Thirst"})
    assert book.read().sessions()[0].name == "Theft"
    with pytest.raises(Refusal, match="not been played"):
        book.send("Ben", "summarise", session=2, title="Later")
