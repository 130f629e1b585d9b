"""A preparation's card tells the truth about the table."""

import pytest

from inglenook.campaign.world.preparing import Preparation, PreparationRevealed, in_play
from inglenook.plugins import all_games
from inglenook.table.library import contents
from tests.support.chronicle import Book
from tests.support.rules import refused


def revealed(game, **command):
    book = Book(game)
    book.start_session()
    prepared = book.send("Gwen", "prepare", command=command)
    return book, prepared, book.send("Gwen", "reveal", preparation=prepared)


def card(book):
    return book.read("Gwen").prepared[0]


@pytest.mark.parametrize("game", all_games())
def test_only_the_notes_of_what_is_in_play_can_change(game):
    book, prepared, _ = revealed(game, name="Vess")
    with refused("already_revealed", "change it at the table"):
        book.send("Gwen", "prepare", preparation=prepared, command={"name": "Voss"})
    book.send("Gwen", "prepare", preparation=prepared, command=card(book).command, notes="Lies.")
    assert (card(book).name, card(book).notes, card(book).revealed) == ("Vess", "Lies.", True)


def test_a_nameless_npc_who_is_forgotten_can_be_revealed_again():
    book, prepared, _ = revealed("persistent_fantasy", description="bandits")
    book.end_session()
    assert not card(book).revealed
    book.start_session()
    bandits = book.send("Gwen", "reveal", preparation=prepared)
    book.send("Ann", "name_character", character=bandits, name="The Red Hands")
    book.end_session()
    assert card(book).revealed


def test_an_obstacle_that_is_left_behind_is_no_longer_in_play():
    book, _, wolves = revealed("endure", name="Wolves")
    book.send("Gwen", "drop_obstacle", obstacle=wolves)
    assert not card(book).revealed


@pytest.mark.parametrize("name", ["", "Vess"])
def test_a_reveal_stored_by_the_first_release_lasts_if_it_had_a_name(name):
    book, prepared, _ = revealed("persistent_fantasy", name=name, description="a bandit")
    state = contents(book)[0].evolve([PreparationRevealed(preparation=prepared)])
    preparation = state.records.of(Preparation)[prepared]
    assert in_play(preparation, state)
    ended = state._replace(session_state=state.session_state._replace(in_session=False))
    assert in_play(preparation, ended) == bool(name)
