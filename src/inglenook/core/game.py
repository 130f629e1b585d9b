"""What a game supplies. Shared code reaches a game through this and nothing else."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from inglenook.core.context import Context
from inglenook.core.events import Command, Event, M, S, decided
from inglenook.core.fields import ForScreens
from inglenook.core.forms import plain_fields
from inglenook.core.moves import Move, draft
from inglenook.core.offering import prompt_of, ready_made
from inglenook.core.teller import Teller
from inglenook.core.view import Prompt, View, barred
from inglenook.core.words import label_of

V = TypeVar("V", bound=View, covariant=True)  # type: ignore[type-arg]


class Returning(NamedTuple):
    """Someone from the campaign's past whom the oracle may bring back. A group comes whole."""

    text: str
    characters: tuple[str, ...]


class GameTable(NamedTuple):
    """A random table that comes with a game."""

    id: str
    """Campaigns store it, so it never changes."""
    pack: str
    name: str
    rows: tuple[str, ...]
    on: bool
    """It is in the opening draw, unless the campaign switches it off."""


@dataclass(frozen=True)
class Portrait:
    """A named character as the chronicle shows them to everyone."""

    id: str
    name: str
    summary: str
    facts: tuple[str, ...]
    seat: str = ""
    """Who plays them now, if anyone does."""
    standing: str = ""
    """How they stand, in a few words, such as "Dead"."""
    former_names: tuple[str, ...] = ()
    at_hand: ForScreens[bool] = True
    """They are in the story just now, so the composer offers their voice."""
    in_the_cast: ForScreens[bool] = True
    """Their player has them tonight, or is about to."""
    traits: ForScreens[tuple[str, ...]] = ()
    """Any that names another page ties them to it on the map."""
    group: ForScreens[str] = ""


Named = tuple[str, str, tuple[str, ...]]
"""A character's id, name and former names."""


FormerNames = Mapping[str, tuple[str, ...]]
"""By character."""


def renamed(former: FormerNames, character: str, old: str, new: str) -> FormerNames:
    if old in ("", new, *former.get(character, ())):
        return former
    return {**former, character: (*former.get(character, ()), old)}


class Narration(NamedTuple):
    """An outcome that is a seat's to tell."""

    outcome: str
    """An id, which differs from that of the seat's last one."""
    cue: str
    """A line that says what there is to tell."""
    characters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    label: str
    commands: Callable[[str], Iterable[Mapping[str, Any]]] = lambda host: ()
    """What the host then sends, given the host's seat."""
    why: str = ""
    """A line on what it does, and the reason for it."""
    featured: bool = False
    """It needs no other answer, so the front page offers it by itself, under its label."""


@dataclass(frozen=True)
class Question:
    """Something that a host is asked on starting a campaign."""

    name: str
    label: str
    choices: Mapping[str, Answer]
    """The first is ticked to begin with."""


def by_type(*kinds: type[M]) -> dict[str, type[M]]:
    """Commands or events, by the name in their `type`."""
    found = {kind.model_fields["type"].default: kind for kind in kinds}
    if len(found) < len(kinds) or not all(isinstance(name, str) for name in found):
        raise TypeError("Give each command and event a `type` of its own, as that field's default")
    return found


def _nothing(*_: object) -> tuple[()]:
    return ()


def _unlisted(*_: object) -> tuple[()]:
    """Stands for the default moves, until the game's commands are known."""
    return ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[S, V]):
    """Its rules are its state, commands and events. All that follows them is optional."""

    id: str
    """Also the name of its entry point. Stored, so it never changes."""
    name: str
    initial_state: S
    """Immutable, and of a type that pydantic can write to JSON and read back."""
    commands: Mapping[str, type[Command[S]]]
    events: Mapping[str, type[Event[S]]]
    blurb: str = ""
    needs_gm: bool = False
    view: type[V] = View  # type: ignore[assignment]
    """Unless it has a part named `prompt`, it is given one made from the moves."""
    start_session: Callable[[S, Context], Iterable[Event[S]]] = _nothing
    """Its context already holds tonight's attendance."""
    end_session: Callable[[S, Context], Iterable[Event[S]]] = _nothing
    check: Callable[[S, Context], object] = _nothing
    """Raises a `Refusal` if the state breaks one of the game's invariants."""
    returning: Callable[[S, Context], Iterable[Returning]] = _nothing
    portraits: Callable[[S, Context], Iterable[Portrait]] = _nothing
    names: Callable[[S], Iterable[Named]] | None = None
    """Those of `portraits`, if they can be had more cheaply: the stage asks at every tap."""
    characters: Callable[[S], Iterable[str]] = _nothing
    """Their ids, oldest first, so that each is dealt a colour and an emblem of its own."""
    questions: Callable[[], Iterable[Question]] = _nothing
    title: Callable[[S], str] = lambda state: ""
    """What is being played. It names a campaign that was begun by a `featured` answer."""
    preparable: type[Command[S]] | None = None
    """The command that may be written in secret and played later."""
    keeps: Callable[[S, str], bool] = lambda state, id: True
    """Whether what `preparable` made under this id is still in the game."""
    tables: Callable[[S], Iterable[GameTable]] = _nothing
    sword_and_sorcery: bool = True
    """Whether the shipped oracle's themes start switched on."""
    moves: Callable[[S, Context, str], Iterable[Move]] = _unlisted
    """What is worth trying for a seat, as `context.actor` sees it. `decide` picks out the legal."""
    moves_about: Callable[[S, Context, str], Iterable[Move]] = _nothing
    """What the actor might do on the page of one character or thing, given its id."""
    part_of: Callable[[S, Sequence[Event[S]]], str] = lambda state, events: ""
    """The id of the conflict or test that an action belongs to, given the state before it."""
    narration: Callable[[S, Context, str], Narration | None] = lambda state, context, seat: None
    """The latest outcome, if it is this seat's to narrate."""
    teller: type[Teller[S]] = Teller
    """How a session reads in its recap."""

    def __post_init__(self) -> None:
        if self.moves is _unlisted:
            forms = tuple(_default_moves(self.commands.values()))
            object.__setattr__(self, "moves", lambda state, context, seat: forms)
        if not hasattr(self.view, "prompt"):
            object.__setattr__(self, "view", _with_a_prompt(self))

    def decide(self, state: S, command: Command[S], context: Context) -> list[Event[S]]:
        return list(decided(command, state, context))

    def evolve(self, state: S, events: Iterable[Event[S]]) -> S:
        for event in events:
            state = event.evolve(state)
        return state

    def legal_actions(self, state: S, context: Context) -> list[Command[S]]:
        commands = self.worth_trying(state, context)
        return [command for command in commands if not barred(command, state, context)]

    def worth_trying(self, state: S, context: Context) -> Iterator[Command[S]]:
        """The moves of every seat that the actor may act for, with examples in their fields."""
        seats = filter(context.may_act_for, dict.fromkeys((context.actor, *context.players)))
        for made in ready_made(lambda seat: self.moves(state, context, seat), filter(None, seats)):
            yield self.commands[made["type"]].model_validate(made)


def _default_moves(commands: Iterable[type[Command[Any]]]) -> Iterator[Move]:
    """A form for each command. One that needs more than plain values is left to the API."""
    for kind in commands:
        command, fields = draft(kind), plain_fields(kind, {})
        needed = {name for name, field in kind.model_fields.items() if field.is_required()}
        if needed <= {field.name for field in fields}:
            yield Move(label_of(command["type"]), command, fields)


def _with_a_prompt(game: Game[S, Any]) -> type:
    def prompt(view: View[S]) -> Prompt:
        """What the table is waiting for, and from which seats."""
        state, context = view._state, view._context
        if not context.in_session:
            return Prompt("No session is running.")
        return prompt_of(lambda seat: game.moves(state, context, seat), context, "Play on.")

    return type(game.view.__name__, (game.view,), {"prompt": cached_property(prompt)})
