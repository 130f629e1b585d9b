"""What each seat can do now, and so what the table is waiting for. No move holds a secret."""

from collections.abc import Iterator

from inglenook.core.context import Context
from inglenook.core.moves import Move
from inglenook.core.offering import prompt_of
from inglenook.core.view import Prompt
from inglenook.games.endure.present.moves import directing, night, requests, sheets, tests
from inglenook.games.endure.rules.state import State


def moves(state: State, context: Context, seat: str) -> Iterator[Move]:
    directs = seat == context.actor and context.runs_table
    survivor = state.played_by(seat)
    yield from _turn(state, context, seat)
    yield from night.usual(state, context, seat)
    if survivor:
        yield from tests.asking(state, survivor)
    if directs:
        yield from directing.scene(state, context)
    if survivor:
        yield from sheets.story(state, survivor)
        yield from tests.planning(state, survivor)
        yield from sheets.upkeep(state, survivor)
    if directs:
        yield from directing.rulings(state, context)
    yield from night.rare(state, context, seat)


def prompt(state: State, context: Context) -> Prompt:
    if not context.in_session:
        return Prompt("No session is running.")
    otherwise = "The story goes on, until a test."
    if state.settings.solo:
        otherwise = "Tell the story. Test what could go wrong."
    if tonight := state.tonight:
        here = (
            tonight.here.deed
            if tonight.here and tonight.still_here("ordeal")
            else "The way is open"
        )
        otherwise = "The night is over." if tonight.over else f"{here}."
        if tonight.is_ending and not tonight.over:
            otherwise = "Time is up."
    if state.advancing:
        skills = state.settings.words.skills
        otherwise = f"An advancement is open: trade Endurance for {skills}, if you like."
    return prompt_of(lambda seat: _turn(state, context, seat), context, otherwise)


def _turn(state: State, context: Context, seat: str) -> Iterator[Move]:
    """The moves that carry play forward. Only these are ever awaited."""
    survivor, player = state.played_by(seat), context.players[seat]
    if survivor:
        yield from tests.rolls(state, survivor)
    yield from night.awaited(state, context, seat)
    yield from requests.answers(state, context, seat)
    plays = state.settings.solo or not player.gm
    if not survivor and plays and (player.present or seat == context.actor):
        awaited = player.present and not state.tests and not requests.asking(state)
        yield from sheets.making(state, context, seat, awaited)
