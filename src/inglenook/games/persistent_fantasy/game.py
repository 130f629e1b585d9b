"""Persistent Fantasy, as the rest of Inglenook reaches it."""

from inglenook.core.events import Command, Event, declared_in
from inglenook.core.game import Game
from inglenook.games.persistent_fantasy import (
    answers,
    casting,
    characters,
    closing,
    consent,
    contagion,
    groups,
    harm,
    invocations,
    kinds,
    offers,
    opening,
    paper,
    pools,
    respite,
    roles,
    rolling,
    rulings,
    sessions,
    settings,
    sides,
    spending,
    the_list,
    traits,
    world,
)
from inglenook.games.persistent_fantasy.candidates import candidates
from inglenook.games.persistent_fantasy.invariants import check
from inglenook.games.persistent_fantasy.state import State
from inglenook.games.persistent_fantasy.view import FantasyView

_CHAPTERS = (
    *(sessions, casting, characters, roles, traits, kinds, contagion, harm),
    *(the_list, consent, respite, groups),
    *(opening, sides, invocations, pools, spending, rolling, offers, answers, closing),
    *(rulings, settings, paper),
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
    candidates=candidates,
    check=check,
    returning=world.returning,
    portraits=world.portraits,
    preparable=characters.CreateNpc,
)
