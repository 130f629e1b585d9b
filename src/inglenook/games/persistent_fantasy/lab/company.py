"""Bots' own characters: bringing them back, grouping and resting them, and how long they wait."""

from collections.abc import Iterator, Mapping, Sequence

from inglenook.core.context import Context
from inglenook.games.persistent_fantasy.lab.assumptions import Assumptions
from inglenook.games.persistent_fantasy.rules.characters.groups import DeclareGroup, NewMember
from inglenook.games.persistent_fantasy.rules.characters.links import fault, group_of
from inglenook.games.persistent_fantasy.rules.characters.roles import (
    main_character,
    why_group_waits,
)
from inglenook.games.persistent_fantasy.rules.characters.traits import GainTrait
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.the_list.consent import (
    GiveConsent,
    TakeRespite,
    yet_to_consent,
)
from inglenook.games.persistent_fantasy.rules.the_list.entries import entries_of
from inglenook.lab.bot_table import BotTable
from inglenook.lab.tally import Tally


def could_return(state: State, context: Context) -> Iterator[str]:
    """The actor's listed characters that could still come tonight, from the top."""
    for _, character, owner in state.the_list:
        if owner == context.actor and character not in state.in_play:
            group = group_of(state, character)
            if not (group and why_group_waits(state, context, group)):
                yield character


def keep_company(
    table: BotTable[State], assumed: Assumptions, present: Sequence[str], tally: Tally
) -> None:
    """As a session ends."""
    if assumed.groups and table.story.random() < assumed.groups:
        listed = filter(None, (_listed_main(table.state, seat) for seat in present))
        alone = [character for character in listed if not group_of(table.state, character)]
        if len(alone) >= 2:
            _bind(table, *table.story.sample(alone, 2))
    for seat in present if assumed.respites else ():
        character = _listed_main(table.state, seat)
        if character and table.story.random() < assumed.respites:
            tally.add("respites", _rest(table, seat, character), per=0)


def _listed_main(state: State, seat: str) -> str | None:
    character = main_character(state, seat)
    return character if character and entries_of(state, character) else None


def _bind(table: BotTable[State], one: str, other: str) -> None:
    seat = table.state.in_play[one].player
    assert seat
    table.play(seat, GainTrait(character=one, name=f"Trusts {table.state.label(other)}", value=1))
    table.play(seat, DeclareGroup(members=(NewMember(character=one), NewMember(character=other))))


def _rest(table: BotTable[State], seat: str, character: str) -> bool:
    """A group's other players always agree. A broken one cannot rest."""
    if (group := group_of(table.state, character)) and fault(table.state, group):
        return False
    for owner in yet_to_consent(table.state, character, "respite"):
        if owner != seat:
            table.play(owner, GiveConsent(character=character, to="respite"))
    table.play(seat, TakeRespite(character=character))
    return True


SOON = 5
_LONGEST_CHARTED = 15


class Returns:
    """A wait counts toward "back within n" only if n more sessions were to come, whether it ended
    or not. So those still waiting when the campaign stops do not flatter the figures."""

    def __init__(self, tally: Tally, sessions: int, attendance: Mapping[str, int]) -> None:
        self._tally, self._sessions, self._attendance = tally, sessions, attendance
        self._waiting: dict[str, tuple[int, str, bool]] = {}

    def note(self, state: State, session: int) -> None:
        """Call it just before each session ends."""
        for character in self._waiting.keys() & state.in_play.keys():
            left, seat, grouped = self._waiting.pop(character)
            self._tally.add("wait", session - left)
            self._count(left, seat, grouped, session - left)
        for _, character, seat in state.the_list + state.tonight.rejoining:
            if character in state.in_play and seat in self._attendance:
                self._waiting[character] = session, seat, group_of(state, character) is not None
        if session == self._sessions:
            for left, seat, grouped in self._waiting.values():
                self._count(left, seat, grouped, wait=self._sessions)

    def _count(self, left: int, seat: str, grouped: bool, wait: int) -> None:
        if self._sessions - left >= SOON:
            self._tally.add("back_soon", wait <= SOON)
            self._tally.add("back_by_attendance", wait <= SOON, at=self._attendance[seat])
            self._tally.add("back_by_session", wait <= SOON, at=left)
            if grouped:
                self._tally.add("grouped_back_soon", wait <= SOON)
        if left <= (half := self._sessions // 2):
            for within in range(1, min(half, _LONGEST_CHARTED) + 1):
                self._tally.add("back_within", wait <= within, at=within)
