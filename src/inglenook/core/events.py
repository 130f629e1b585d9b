"""Commands ask, events record, and lines tell the journal what happened."""

from collections.abc import Iterable
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, TypeVar

from inglenook.core.context import Context, Players
from inglenook.core.fields import Id, Model

S = TypeVar("S")
M = TypeVar("M", bound=Model)


class Line(Model):
    """One sentence of the journal."""

    text: str
    weight: Literal["heading", "story", "detail"] = "detail"
    """A heading opens a scene. Recaps keep headings and story, and leave details out."""
    about: tuple[str, ...] = ()
    """The characters on whose pages it belongs."""
    for_gms: str | None = None
    """What GMs read instead of `text`. It reaches nobody else."""


class Event(Model, Generic[S]):
    """Something that happened, with its outcome. Stored, so `type` never changes.

    To change an event's fields, raise `version` and convert older data in `upgrade`.
    """

    version: ClassVar[int] = 1
    rolls: ClassVar[bool] = False
    """Dice fell, so only someone who runs the table may undo it."""

    type: str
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

    @classmethod
    def upgrade(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Data stored at `version`, as it would be stored at the next."""
        raise NotImplementedError


class Command(Model, Generic[S]):
    """Something a player asks for. Public: its `type` and fields are the API."""

    type: str

    def decide(self, state: S, context: Context) -> Iterable[Event[S]]:
        """The events that follow, or a `Refusal`. The only place that checks rules or rolls."""
        raise NotImplementedError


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
