"""Commands ask, events record, and lines tell the journal what happened."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from inglenook.core.context import Context, Players
from inglenook.core.fields import Id, Model

S = TypeVar("S")
M = TypeVar("M", bound=Model)


Weight = Literal["heading", "story", "detail"]
LineKind = Literal["situation", "draw", "verdict", "outcome", "narration", "chat", "bookkeeping"]

_USUAL_KIND: dict[Weight, LineKind] = {
    "heading": "situation",
    "story": "outcome",
    "detail": "bookkeeping",
}


# To start sooner. There are hundreds, an evening needs a few, and no schema shows their docstrings.
class Stored(Model, defer_build=True, use_attribute_docstrings=False):
    """What goes to the database and to exports. Its `type` stays, and a new field needs a default.

    To change a field in any other way, raise `version` and convert older data in `upgrade`.
    """

    version: ClassVar[int] = 1
    upgrade: ClassVar[Callable[[dict[str, Any], int], dict[str, Any]]]
    """From data and the version that stored it, to the data of the next version."""

    type: str


class Line(Model):
    """One sentence of the journal. Code reads its other fields, and never its words."""

    text: str
    weight: Weight = "detail"
    """A heading opens a scene. Recaps keep headings and story, and leave details out."""
    kind: LineKind = Field(default_factory=lambda line: _USUAL_KIND[line["weight"]])
    """By default a heading is a situation, story is an outcome and a detail is bookkeeping."""
    about: tuple[str, ...] = ()
    """The characters on whose pages it belongs."""
    for_gms: str | None = None
    """What GMs read instead of `text`. It reaches nobody else."""
    lead: str = ""
    """Its opening words, or those before its colon, which lines in a row need say only once."""
    part_of: str = ""
    """The id of its conflict or test."""
    fact: str = ""
    """A key for what it states, if a later line may replace that."""
    replaces: tuple[str, ...] = ()
    """The facts, stated earlier in the session, that no longer stand."""
    markdown: bool = False
    """It is a post, whose text is Markdown. Any other line's is plain."""
    speaker: str = ""
    """The name of the character who speaks in a post, and whom it is `about`."""
    mentions: tuple[str, ...] = ()
    """The seats that a post mentions."""
    edited: bool = False

    def having(self, **fields: object) -> "Line":
        return self.model_copy(update=fields)


class Event(Stored, Generic[S]):
    """Something that happened, with its outcome. It holds data, and `tell` finds the words."""

    rolls: ClassVar[bool] = False
    """Dice fell, so only someone who runs the table may undo it."""

    seat: Id | None = None
    """Whose decision it was. The journal says "Ann, by Ben" when another seat acted."""

    @property
    def made(self) -> str | None:
        """The id of what this event brought into being, for the caller of the command."""
        return None

    def evolve(self, state: S) -> S:
        """The state afterwards. Never checks, rolls or reads a clock."""
        raise NotImplementedError

    def tell(self, state: S, players: Players) -> Iterable[Line]:
        """The journal's lines, given the state before the event."""
        raise NotImplementedError


class Command(Model, Generic[S], defer_build=True):
    """Something a player asks for. Public: its `type` and fields are the API."""

    type: str

    def decide(self, state: S, context: Context) -> Iterable[Event[S]]:
        """The events that follow, or a `Refusal`. The only place that checks rules or rolls."""
        raise NotImplementedError


def decided(command: Command[S], state: S, context: Context) -> Iterable[Event[S]]:
    """The way to a game's rules, which are only for those who take part."""
    context.must_take_part()
    return command.decide(state, context)


def declared_in(base: type[M], *chapters: ModuleType) -> dict[str, type[M]]:
    """The subclasses of `base` that these modules define, by their `type` name."""
    found: dict[str, type[M]] = {}
    for chapter in chapters:
        for kind in vars(chapter).values():
            if isinstance(kind, type) and issubclass(kind, base):
                name = kind.model_fields["type"].default
                if isinstance(name, str) and found.setdefault(name, kind) is not kind:
                    raise TypeError(f"{kind.__name__} repeats the type name {name!r}")
    return found
