"""What each seat can do now, and so what the table is waiting for. No move holds a secret."""

from collections.abc import Iterator
from dataclasses import replace

from inglenook.core.context import Context
from inglenook.core.moves import RARE_MOVES_FOLLOW, Move
from inglenook.core.offering import prompt_of
from inglenook.core.view import Prompt
from inglenook.games.endure.present.moves import directing, night, requests, sheets, tests
from inglenook.games.endure.rules.state import State
from inglenook.games.endure.rules.temporary_traits import STASH


def moves(state: State, context: Context, seat: str) -> Iterator[Move]:
    runs, survivor = seat == context.actor and context.runs_table, state.played_by(seat)
    directs = runs and directing.directs(state, context)
    yield from _turn(state, context, seat)
    yield from night.usual(state, context, seat)
    if survivor:
        yield from tests.asking(state, context, survivor)
        yield from sheets.advancing(state, survivor)
    if survivor and not directs:
        yield next(requests.resting(state, survivor))
    if runs:
        yield from directing.usual(state, context)
    yield RARE_MOVES_FOLLOW
    yield from (replace(move, rank="rare", short="") for move in _rare(state, context, seat))


def _rare(state: State, context: Context, seat: str) -> Iterator[Move]:
    runs, survivor = seat == context.actor and context.runs_table, state.played_by(seat)
    for test in state.tests.values() if runs else state.tests_of(survivor):
        if test.target is not None:
            yield from tests.ruling(state, context, test)
            yield from night.using_up(state, test)
    if survivor:
        yield tests.entering(state, survivor)
        yield from list(requests.resting(state, survivor))[1:]
        yield from sheets.upkeep(state, context, survivor)
    if runs:
        yield from directing.rare(state, context)
        yield from night.rare(state, context)


def moves_about(state: State, context: Context, subject: str) -> Iterator[Move]:
    """Of a survivor, a test, the stash, a seat or one of `PAGES`. "GROUP.ID" gives one group."""
    group, _, id = subject.rpartition(".")
    page = _page(state, context, usual_sheet(state, context) if id == "mine" else id)
    return (move for move in page if group in ("", move.group))


def _page(state: State, context: Context, id: str) -> Iterator[Move]:
    if survivor := state.survivors.get(id):
        if directing.directs(state, context):
            yield from directing.testing(state, context, [survivor])
        else:
            yield tests.entering(state, survivor)
            yield from requests.resting(state, survivor)
        yield from requests.for_a_rest(state, survivor, None)
        yield from sheets.advancing(state, survivor)
        yield from sheets.upkeep(state, context, survivor)
        yield from sheets.rulings(state, context, survivor)
    elif test := state.tests.get(id):
        yield from tests.rolling(state, context, test)
        yield from tests.ruling(state, context, test)
        yield from night.using_up(state, test)
        yield from tests.revealing(state, test.call)
    elif id == STASH:
        yield from sheets.equipment(state, STASH, "The stash")
    elif id in context.players:
        yield from sheets.making(state, context, id)
    elif page := (directing.PAGES | night.PAGES).get(id):
        yield from page(state, context)


def usual_sheet(state: State, context: Context) -> str:
    """The viewer's survivor; for a GM, the first; or else the one that they last played."""
    own = [each for each in state.survivors.values() if each.seat == context.actor]
    mine = [each for each in own if not each.fate] or state.living * context.is_gm or own[-1:]
    return mine[0].id if mine else ""


def prompt(state: State, context: Context) -> Prompt:
    if not context.in_session:
        return Prompt("No session is running.")
    otherwise = "The story goes on, until a test."
    if state.settings.solo:
        otherwise = "Tell the story. Test what could go wrong."
    if state.tonight:
        otherwise = night.at_hand(state.tonight)
    if state.advancing:
        skills = state.settings.words.skills
        otherwise = f"An advancement is open: trade Endurance for {skills}, if you like."
    return prompt_of(lambda seat: _turn(state, context, seat), context, otherwise)


def _turn(state: State, context: Context, seat: str) -> Iterator[Move]:
    """The moves that carry play forward. Only these are ever awaited."""
    survivor, player = state.played_by(seat), context.players[seat]
    for test in state.tests_of(survivor):
        yield from tests.rolling(state, context, test)
    yield from night.awaited(state, context, seat)
    yield from requests.answers(state, context, seat)
    plays = (state.settings.solo or not player.gm) and not state.ended(seat)
    if not survivor and plays and (player.present or seat == context.actor):
        busy = state.tests or requests.asking(state) or night.has_nothing_yet(state)
        awaited = player.present and not busy
        yield from sheets.making(state, context, seat, awaited)
