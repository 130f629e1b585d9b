"""A recap can be pasted to an absent friend: people's words, and what finally stood."""

from functools import partial

import pytest

from inglenook.campaign.story.formats import Html, Markdown
from inglenook.plugins import all_games
from inglenook.table import chronicles
from inglenook.table.chronicles import chronicle_of as stored_chronicle
from inglenook.table.library import contents
from inglenook.table.outbox.discord_text import DISCORD
from tests.support.chronicle import Book, chronicle_of, moves_of, recap_of
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.long_play import played_at_random
from tests.support.tables import opened


def flood(moh="", ulmeth="", offer=""):
    book = Book("persistent_fantasy")
    book.start_session(["Hana", "Ann", "Ben"])
    for player, name, best in (("Ann", "Moh", "Brine"), ("Ben", "Ulmeth", "Keeper of wells")):
        traits = [{"name": trait, "value": 2} for trait in (best, "Grit", "Luck")]
        book.send(player, "create_character", name=name, traits=traits)
    book.send("Ann", "open_conflict", sides=["Moh", "Ulmeth"], stakes="Whose voice is obeyed?")
    book.send("Ann", "invoke", character="Moh", trait="Grit", how="A false start.")
    book.send("Ann", "withdraw", character="Moh", trait="Grit")
    book.send("Ann", "invoke", character="Moh", trait="Brine", how=moh)
    book.send("Ben", "invoke", character="Ulmeth", trait="Keeper of wells", how=ulmeth)
    book.dice.script(6, 6, 1, 1)
    book.send("Hana", "roll", anyway=True)
    grant = {"character": "Ulmeth", "name": "Owes Moh a verse"}
    book.send("Ann", "make_offer", text=offer, grants=[grant])
    book.send("Ben", "accept_offer")
    return book


def test_a_conflict_is_told_in_its_players_words_with_the_mechanics_small():
    book = flood("I cough up the tune.", "I call every well.", "The water follows Moh")
    book.end_session()
    assert recap_of(book).splitlines() == [
        "Enter Moh (Ann) and Ulmeth (Ben).",
        "",
        "▸ Whose voice is obeyed?",
        "Moh: I cough up the tune. (Brine)",
        "Ulmeth: I call every well. (Keeper of wells)",
        "The water follows Moh.",
        "↳ Moh won, by 2 · Ulmeth went on the list, and gained Owes Moh a verse",
        "",
        "▸ Where things stand",
        "Likely to return: Ulmeth.",
    ]


def test_where_nobody_typed_the_traits_tell_it():
    assert "obeyed?\nMoh, Brine, against Ulmeth, Keeper of wells.\n↳ Moh won" in recap_of(flood())
    assert "Moh, _Brine_, against Ulmeth, _Keeper of wells_." in chronicle_of(flood()).for_chat(1)


def test_a_silent_conflict_names_its_sides_once_and_keeps_a_vetos_harm_small():
    book = Book("persistent_fantasy")
    book.start_session(["Ann", "Ben"])
    traits = [{"name": trait, "value": 2} for trait in ("Wits", "Grit", "Luck")]
    book.send("Ann", "create_character", name="Moh", description="a shaman", traits=traits)
    book.send("Ben", "create_character", name="Ila", description="ila", traits=traits)
    book.send("Ben", "open_conflict", sides=["Moh"], opponent={"description": "wolves", "value": 1})
    book.send("Ann", "invoke", character="Moh", trait="Wits")
    book.dice.script(1, 1, 6)
    book.send("Hana", "roll", anyway=True)
    book.send("Ben", "make_offer", text="They eat him.")
    book.send("Ann", "veto")
    assert recap_of(book).splitlines() == [
        "Enter Moh (Ann), a shaman; and Ila (Ben).",
        "",
        "▸ Moh against wolves",
        "Moh drew on Wits.",
        "Moh would not give in. Nothing was settled.",
        "↳ Wolves won, by 1 · Moh went on the list, and took 1 harm from the veto",
    ]


def test_a_how_that_is_written_or_mended_later_stands_in_its_place():
    book = flood("I cuogh.", offer="So be it.")
    book.send("Ann", "describe", character="Moh", trait="Brine", how="I cough.")
    book.send("Ben", "describe", character="Ulmeth", how="I call.")
    assert "?\nMoh: I cough. (Brine)\nUlmeth: I call. (Keeper of wells)\nSo be it." in recap_of(
        book
    )


@pytest.mark.parametrize(
    ("form", "words", "mechanics"),
    [
        (Html(), '<strong dir="auto">Moh:</strong> 2*3. <em>(Brine)</em>', '<p class="mechanics"'),
        (Markdown(), r"**Moh:** 2\*3\. *(Brine)*", "<sub>Moh won"),
        (DISCORD, r"**Moh:** 2\*3\. *(Brine)*", "-# Moh won"),
    ],
)  # fmt: skip
def test_every_format_sets_the_same_passages(form, words, mechanics):
    [chapter] = chronicle_of(flood("2*3.", "No.")).chapters
    first, _, last = (passage.written(form) for passage in chapter.story[-1].story)
    assert words in first
    assert last.startswith(mechanics)


def test_a_corrected_name_or_trait_was_right_all_along():
    book = flood()
    book.send("Ben", "name_character", character="Ulmeth", name="Captain Vorr")
    for old, new in (("Owes Moh a verse", "Owes Moh a song"), ("Keeper of wells", "Warden")):
        book.send("Ben", "change_trait", character="Captain Vorr", trait=old, name=new)
    recap = recap_of(book)
    assert "against Captain Vorr, Warden.\n" in recap
    assert recap.endswith("Captain Vorr went on the list, and gained Owes Moh a song")
    assert not any(word in recap for word in ("Ulmeth", "verse", "Keeper", "took the name"))


def test_a_new_name_in_a_later_session_is_told_and_a_new_spelling_is_not():
    book = flood()
    book.end_session()
    book.start_session()
    book.send("Ann", "name_character", character="Moh", name="The Drowned")
    book.send("Ben", "name_character", character="Ulmeth", name="Ulmet")
    assert recap_of(book, 2) == "Moh took the name The Drowned."


def test_a_death_that_a_ruling_reversed_is_not_told():
    book = flood()
    book.send("Hana", "mark_out", character="Moh", for_good=True, how="drowned")
    assert "Moh died for good: drowned." in recap_of(book)
    book.send("Hana", "bring_back", character="Moh")
    book.end_session()
    assert not any(word in recap_of(book) for word in ("died", "back", "Gone"))


@pytest.mark.parametrize("restored", [True, False])
def test_a_conflict_that_was_called_off_leaves_only_what_it_left_behind(restored):
    table = three_heroes()
    before = recap_of(table)
    moh_beats_ila(table).drop_conflict(restore_list=restored)
    assert recap_of(table) == before + ("" if restored else "\n↳ Ila went on the list")


def test_a_tie_is_told_until_another_roll_decides_it_and_so_is_whoever_joins():
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.throw("4 4")
    assert recap_of(table).endswith("▸ Moh against Ila\n↳ A tie")
    table.throw("5 4")
    assert recap_of(table).endswith("▸ Moh against Ila\n↳ Moh won, by 1 · Ila went on the list")
    table = three_heroes()
    table.conflict("Moh", "Ila")
    table.join_conflict("Tam", beside="Moh")
    assert recap_of(table).endswith("▸ Moh and Tam against Ila\nTam joined in.")


def test_the_oracle_is_told_only_where_it_was_used_or_asked_in_words():
    book = Book("persistent_fantasy")
    book.start_session()
    book.send("Ann", "draw")
    used = contents(book)[1][-1].events[0].results[2]
    book.hero("Ann", used.suggestions[0].name)
    book.send("Ann", "ask_oracle")
    book.send("Ann", "ask_oracle", question="Is it guarded")
    answer = contents(book)[1][-1].events[0].answer.words
    told = [line for line in recap_of(book).splitlines() if not line.startswith("Enter")]
    assert told == [f"The oracle says: {used.text}", f"The oracle says: Is it guarded? {answer}"]


def test_a_night_of_endure_has_its_tests_and_rests_and_no_false_starts():
    book = Book()
    book.start_session(["Gwen", "Ann", "Ben"])
    mara, tom = book.survivor("Ann", "Mraa"), book.survivor("Ben", "Tom")
    book.send("Gwen", "set_scene", text="The lake")
    for name in ("Ice", "Wind"):
        book.send("Gwen", "keep_obstacle", name=name)
    book.send(
        "Ann", "withdraw_test", test=book.send("Ann", "ask_for_test", survivor=mara, about="fly")
    )
    book.send("Gwen", "call_test", everybody=True, target=3, about="cross", obstacles=["thin ice"])
    for player, face in (("Ann", 6), ("Ben", 1)):
        book.dice.script(face, face)
        book.send(player, **moves_of(book, player, "roll")[0].filled({}))
    book.send("Gwen", "lose_survivor", survivor=tom, fate="died")
    book.send("Gwen", "seat_survivor", survivor=tom, seat=book.seat("Ben"))
    book.send("Gwen", "give_wound", survivor=tom, name="Frozen feet")
    book.send("Gwen", "rest", everybody=True, kind="The last tin of peaches", points=1)
    book.send("Ann", "edit_sheet", survivor=mara, name="Mara")
    book.end_session()
    entrances, _, *told = recap_of(book).splitlines()
    assert entrances.startswith("Enter Mara (Ann): “I used to be a nurse.")
    assert told == [
        "▸ The lake",
        "In the way: Ice and Wind.",
        "Cross (against thin ice): Mara succeeds. Tom fails.",
        "↳ Mara made 6, against 3 · Tom made 1, against 3",
        "Tom is hurt: Frozen feet. Mara and Tom rest: The last tin of peaches.",
        "",
        "▸ Where things stand",
        "Mara has 40 of 40 Endurance.",
        "Tom has 40 of 40 Endurance (Frozen feet).",
    ]


@pytest.mark.sweep
@pytest.mark.parametrize("game", all_games())
@pytest.mark.parametrize("seed", range(3))
def test_any_play_has_a_recap_with_every_post_once_and_the_same_from_the_store(
    game, seed, tmp_path
):
    state, log = contents(played_at_random(all_games()[game], seed, 250))
    chapters = chronicle_of((state, log)).chapters
    posts = [told.post.id for chapter in chapters for told in chapter.sentences() if told.post]
    assert sorted(posts) == sorted(
        e.id for e in log if e.is_post and e.session <= state.session_state.session
    )
    with opened(tmp_path / "club.db") as tables:
        table = tables.create(state, log)
        for chapter in reversed(chapters):
            assert stored_chronicle(tables.store, table, "").chapters_of(chapter.number) == [
                chapter
            ]


@pytest.mark.sweep
@pytest.mark.parametrize("game", all_games())
def test_a_session_that_is_followed_as_it_is_played_reads_as_if_it_were_read_afresh(game):
    def compare(campaign):
        table = campaign._table
        number = table.live.state.session_state.session
        followed = stored_chronicle(table._store, table, "").chapters_of(number)
        assert followed == chronicle_of(campaign).chapters_of(number)

    played_at_random(all_games()[game], 1, 120, after_each=compare)


def test_a_post_does_not_have_its_session_told_again(monkeypatch):
    book = flood()
    read = partial(stored_chronicle, book._table._store, book._table, "")
    assert read().chapter(1)
    monkeypatch.delattr(chronicles, "telling_of")
    book.send("Ann", "post", text="The water goes down.")
    assert [*read().chapter(1).sentences()][-1].text == "The water goes down."


def test_a_tie_is_not_told_of_a_conflict_that_a_running_offer_then_ended():
    table = three_heroes(negotiation="running_offers")
    table.conflict("Moh", "Ila")
    table.throw("4 4")
    table.ready()
    table.ready(by="Ben")
    table.throw("5 4")
    table.offer("Moh", text="Ila yields.")
    table.accept_offer("Ila")
    assert recap_of(table).endswith("▸ Moh against Ila\nIla yields.\n↳ Ila went on the list")


def test_one_veto_among_several_duels_does_not_deny_what_the_others_settled():
    table = three_heroes(pairwise=True)
    table.conflict("Moh", ["Ila", "Tam"])
    table.throw("6 2 3")
    table.offer("Moh", text="Ila yields.", exchange=0)
    table.offer("Moh", exchange=1)
    table.accept_offer("Ila")
    table.veto("Tam")
    assert "Ila yields. Tam would not give in. Not all was settled." in recap_of(table)


def test_a_removed_players_character_is_not_likely_to_return():
    book = flood(offer="The water follows Moh")
    book.end_session()
    assert "Likely to return: Ulmeth." in recap_of(book)
    book.send("Hana", "set_roles", seat=book.seat("Ben"), retired=True)
    assert "Likely to return" not in recap_of(book)
