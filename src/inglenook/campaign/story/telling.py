"""From a session's entries to its chapter: the events are replayed, and told as they stood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from inglenook.campaign.chronicle.names import everyone
from inglenook.campaign.sessions import AttendanceMarked, SessionEnded, SessionStarted
from inglenook.campaign.state import CampaignState, SessionEvent
from inglenook.campaign.story.chapters import Chapter, Passage, Posted, Scene, Told, Voice
from inglenook.campaign.story.journal import LogEntry, byline, wording
from inglenook.campaign.world.drawing import OracleDrawn
from inglenook.core.context import Context, Players
from inglenook.core.events import Event, Line, LineKind
from inglenook.core.teller import prose

Placed = Sequence[tuple[int, LogEntry]]
"""Entries of the log, each with its place."""
_Step = tuple[int, str, Event[Any], CampaignState]
"""An event with its place and its conflict or test, and the campaign as it found it."""

_VOICES: dict[LineKind, Voice] = {"draw": "oracle", "narration": "narration"}
_PARAGRAPH_LENGTH = 200


@dataclass
class _Slot:
    """Where a line is told. A later one may take its place, or empty it."""

    place: int
    line: Line | None
    cues: tuple[str, ...] | None = None
    """For a draw, the names that it suggests."""


class Telling(NamedTuple):
    """What a session's actions come to. No post changes it, and it is the same for any reader."""

    slots: list[_Slot]
    after: CampaignState


def telling_of(entries: Placed, before: CampaignState, players: Players) -> Telling:
    """`before` is the campaign as the first of these entries found it."""
    steps, after = _replayed([(at, entry) for at, entry in entries if not entry.undone], before)
    return Telling(_standing(_retold(steps, after, players)), after)


def chapter_of(number: int, entries: Placed, telling: Telling, viewer: Context) -> Chapter | None:
    standing = [(place, entry) for place, entry in entries if entry.is_told]
    if not standing:
        return None
    start, opening = next((p for p in standing if p[1].holds(SessionStarted)), standing[0])
    end = next((place for place, entry in standing if entry.holds(SessionEnded)), None)
    told = [*_recap(standing, telling.slots, viewer), *_as_stored(standing, telling.after, viewer)]
    told.sort(key=lambda each: each[1].place)
    players = tuple(viewer.players[seat].name for seat in _company(standing))
    day, end = opening.at.astimezone().date(), end if number else 0
    return Chapter(number, day, players, _scenes(told, end), opening.at, start, end)


def _as_stored(entries: Placed, end: CampaignState, viewer: Context) -> Iterator[tuple[bool, Told]]:
    """Posts, under the names that the session ended with, and the journal's details as asides."""
    names = {id: name for id, name, _ in everyone(end)}
    for place, entry in entries:
        for number, line in enumerate(entry.lines):
            if entry.is_post or line.weight == "detail":
                told = _told(f"{entry.id}-{number}", place, line, viewer)
                if entry.is_post:
                    post = Posted(entry.id, entry.actor, entry.at, line.mentions, line.edited)
                    name = line.speaker and names.get(line.about[0], line.speaker)
                    told = replace(told, by=byline(entry, viewer.players), post=post, speaker=name)
                yield False, told


def _told(id: str, place: int, line: Line, viewer: Context) -> Told:
    labels = line.model_dump(include={"about", "kind", "speaker", "markdown", "part_of", "lead"})
    return Told(id, wording(line, viewer), aside=line.weight == "detail", place=place, **labels)


def _recap(entries: Placed, slots: list[_Slot], viewer: Context) -> Iterator[tuple[bool, Told]]:
    """What the events come to, each line after whether it is a heading."""
    posts = [(place, entry.lines[0]) for place, entry in entries if entry.is_post]
    lines = [(slot.place, slot.line) for slot in slots if slot.line and slot.line.kind != "draw"]
    ends = {line.part_of: place for place, line in lines if line.part_of}
    small: list[Told] = []
    for number, slot in enumerate(slots):
        if slot.line is None:
            continue
        told = _told(f"{slot.place}-r{number}", slot.place, slot.line, viewer)
        is_unused = slot.cues is not None and not _is_used(slot, lines + posts)
        told = replace(told, markdown=True, aside=is_unused)
        if slot.line.weight == "heading":
            yield from _verdicts_first(small)
            small.clear()
            yield True, told
        elif told.is_small:
            small.append(replace(told, place=ends.get(told.part_of, told.place)))
        else:
            yield False, told if told.speaker else replace(told, text=_with_a_stop(told.text))
    yield from _verdicts_first(small)


def _verdicts_first(small: list[Told]) -> Iterator[tuple[bool, Told]]:
    return ((False, told) for told in sorted(small, key=lambda told: told.kind != "verdict"))


def _replayed(entries: Placed, state: CampaignState) -> tuple[list[_Step], CampaignState]:
    steps = []
    for place, entry in entries:
        own = [event for event in entry.events if not isinstance(event, SessionEvent)]
        part_of = state.game.part_of(state.game_state, own) if own else ""
        for event in entry.events:
            steps.append((place, part_of, event, state))
            state = state.evolve([event])
    return steps, state


def _retold(steps: list[_Step], end: CampaignState, players: Players) -> Iterator[_Slot]:
    played = [(e, was.game_state) for *_, e, was in steps if not isinstance(e, SessionEvent)]
    teller = end.game.teller(played, end.game_state, players)
    for place, part_of, event, was in steps:
        if isinstance(event, SessionEnded):
            if sentences := list(teller.standing(was.game_state)):
                heading = Line(text="Where things stand", weight="heading", kind="bookkeeping")
                yield from (_Slot(place, line) for line in (heading, *map(prose, sentences)))
        elif isinstance(event, OracleDrawn):
            lines = event.tell(was.session_state, players)
            for result, line in zip(event.results, lines, strict=False):
                yield _Slot(place, line, tuple(each.name for each in result.suggestions))
        elif not isinstance(event, SessionEvent):
            lines = iter(teller.tell(event, was.game_state))
            yield from (_Slot(place, line.having(part_of=part_of)) for line in lines)
        elif not isinstance(event, SessionStarted):
            yield from (_Slot(place, line) for line in event.tell(was.session_state, players))


def _standing(slots: Iterator[_Slot]) -> list[_Slot]:
    """A line that restates a fact, such as a rewritten situation, is told where the first was."""
    kept: list[_Slot] = []
    stated: dict[str, list[_Slot]] = {}
    for slot in slots:
        line = slot.line
        assert line
        home = stated[line.fact][0] if line.fact in line.replaces and line.fact in stated else slot
        line = line.having(part_of=home.line.part_of) if home.line and home is not slot else line
        for earlier in (each for fact in line.replaces for each in stated.pop(fact, ())):
            earlier.line = None
        if line.weight != "detail":
            home.line = line
            kept += [slot] * (home is slot)
            stated.setdefault(line.fact, []).append(home)
    return kept


def _is_used(draw: _Slot, lines: list[tuple[int, Line]]) -> bool:
    """Someone or something from it came up later, and nobody has copied it out whole."""
    assert draw.line
    drawn, later = draw.line, [line for place, line in lines if place > draw.place]
    text = drawn.text.removeprefix(f"{drawn.lead}: ")
    if any(text in line.text for line in later):
        return False
    words = _long_words(text)
    return any(
        set(drawn.about) & set(line.about)
        or any(name in line.text for name in draw.cues or ())
        or len(words & _long_words(line.text)) >= 2
        for line in later
        if line.kind != "chat"
    )


@lru_cache(maxsize=2048)
def _long_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w{5,}", text.casefold()))


def _with_a_stop(text: str) -> str:
    """So that an offer typed without one does not run into the next sentence."""
    return f"{text}." if text.rstrip("*_~])\"'”’")[-1:].isalnum() else text


def _scenes(told: list[tuple[bool, Told]], end: int | None) -> tuple[Scene, ...]:
    scenes: list[tuple[Told | None, list[list[Told]]]] = [(None, [])]
    for is_heading, each in told:
        if end and each.place > end:
            scenes.append((Told(f"{end}-after", "Between sessions", aside=True, place=end), []))
            end = None
        passages = scenes[-1][1]
        if is_heading:
            scenes.append((each, []))
        elif passages and _runs_on(each, passages[-1]):
            passages[-1].append(each)
        else:
            passages.append([each])
    return tuple(
        Scene(heading, tuple(Passage(_VOICES.get(p[0].kind, "play"), tuple(p)) for p in passages))
        for heading, passages in scenes
        if passages or (heading and not heading.aside)
    )


def _runs_on(told: Told, so_far: list[Told]) -> bool:
    """A paragraph runs on until it is long, or until it turns to another conflict or test."""
    first = so_far[0]
    if told.post or first.post or told.aside:
        return not (told.post or first.post)
    if first.aside or first.speaker or told.speaker or first.part_of != told.part_of:
        return False
    if first.is_small or told.is_small:
        return first.is_small and told.is_small
    if told.lead and told.lead == first.lead and told.part_of:
        return True
    length = sum(len(each.text) for each in so_far if not each.aside)
    return (
        bool(first.about and told.about) and first.kind == told.kind and length < _PARAGRAPH_LENGTH
    )


def _company(entries: Placed) -> list[str]:
    """Whoever was present while anything was done, which a seat ticked by mistake was not."""
    present: dict[str, None] = {}
    company: dict[str, None] = {}
    for _, entry in entries:
        match entry.events[:1]:
            case [SessionStarted() as started]:
                present = dict.fromkeys(started.present)
            case [AttendanceMarked(present=True) as marked]:
                present[marked.seat] = None
            case [AttendanceMarked() as marked]:
                present.pop(marked.seat, None)
            case _:
                company |= present
    return list(company | present)
