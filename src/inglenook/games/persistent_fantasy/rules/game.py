"""Persistent Fantasy, as the rest of Inglenook reaches it."""

from inglenook.core.events import Command, Event, declared_in
from inglenook.core.game import Game
from inglenook.games.persistent_fantasy.present.moves import moves, moves_about
from inglenook.games.persistent_fantasy.present.view import FantasyView
from inglenook.games.persistent_fantasy.rules import paper, rulings, sessions, settings, solo, world
from inglenook.games.persistent_fantasy.rules.characters import (
    groups,
    harm,
    kinds,
    making,
    roles,
    traits,
)
from inglenook.games.persistent_fantasy.rules.conflict import (
    answers,
    closing,
    invocations,
    negotiations,
    offers,
    opening,
    pools,
    rolling,
    sides,
)
from inglenook.games.persistent_fantasy.rules.invariants import check
from inglenook.games.persistent_fantasy.rules.recap import FantasyTeller
from inglenook.games.persistent_fantasy.rules.settings import questions
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.telling import part_of
from inglenook.games.persistent_fantasy.rules.the_list import casting, consent, entries

_CHAPTERS = (
    *(sessions, casting, making, roles, traits, kinds, harm),
    *(entries, consent, groups),
    *(opening, sides, invocations, pools, rolling, offers, answers, closing),
    *(negotiations, rulings, settings, paper, solo),
)


GAME: Game[State, FantasyView] = Game(
    id="persistent_fantasy",
    name="Persistent Fantasy",
    blurb="Sword and sorcery for whoever turns up. Lose a conflict, and the list brings you back.",
    needs_gm=False,
    initial_state=State(),
    commands=declared_in(Command[State], *_CHAPTERS),
    events=declared_in(Event[State], *_CHAPTERS),
    view=FantasyView,
    start_session=sessions.start_session,
    end_session=sessions.end_session,
    moves=moves,
    moves_about=moves_about,
    check=check,
    returning=world.returning,
    characters=lambda state: state.characters,
    questions=questions,
    portraits=world.portraits,
    names=world.names,
    preparable=making.CreateNpc,
    keeps=lambda state, id: id in state.characters,
    narration=world.narration,
    part_of=part_of,
    teller=FantasyTeller,
)
