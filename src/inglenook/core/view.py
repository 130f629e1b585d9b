"""What one viewer may see. Views are built up from nothing, never by removing fields."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from inspect import getmembers
from typing import Any, Generic, Self, TypeVar, cast, get_type_hints

from inglenook.core.board import Board, Fact
from inglenook.core.context import Context
from inglenook.core.events import Command, S, decided
from inglenook.core.refusal import Refusal

T = TypeVar("T")
V = TypeVar("V", bound="View[Any]")


@dataclass(frozen=True)
class Prompt:
    """What the table is waiting for, and from which seats."""

    text: str
    waiting_for: tuple[str, ...] = ()


class View(Generic[S]):
    """Each `cached_property` of a subclass is one part of the view: plain, comparable data.

    The API sends every part, and a screen pays only for those that it shows. A template may also
    name a plain `property`, which the API does not send.
    """

    def __init__(self, state: S, context: Context) -> None:
        self._state = state
        self._context = context
        self._built: dict[object, Any] = {}

    def build_boards(self) -> Iterable[Board]:
        """The open conflicts or tests. It is asked once an action, of a view with no secrets."""
        return ()

    def secrets(self) -> Iterable[Fact]:
        """What this viewer knows of the boards, and others do not."""
        return ()

    @cached_property
    def _public(self) -> Self:
        """The same moment as a display sees it. A table gives all its viewers the same one."""
        return type(self)(self._state, self._context._replace(actor=""))


def same_for_all(build: Callable[[V], T]) -> Callable[[V], T]:
    """A part that is built once for a whole table, as a display sees it, so it holds no secret."""

    @wraps(build)
    def part(view: V) -> T:
        public = view._public if view._context.actor else view
        if build not in public._built:
            public._built[build] = build(public)
        return cast(T, public._built[build])

    return part


def barred(command: Command[S], state: S, context: Context) -> str | None:
    """Why the rules would refuse this command now, or None. A view's dice and ids are inert."""
    try:
        list(decided(command, state, context))
    except Refusal as refusal:
        return refusal.message
    return None


@cache
def parts_of(view: type) -> dict[str, Any]:
    """The names and types of a view's parts."""
    return {
        name: get_type_hints(part.func)["return"]
        for kind in reversed(view.__mro__)
        for name, part in vars(kind).items()
        if isinstance(part, cached_property) and not name.startswith("_")
    }


def properties_of(view: type) -> set[str]:
    """What its templates may name besides its parts."""
    found = getmembers(view, lambda member: isinstance(member, property))
    return {name for name, _ in found if not name.startswith("_")}


def same_for_all_in(view: type) -> set[str]:
    builders = {name: getattr(view, name).func for name in parts_of(view)}
    builders |= {name: getattr(view, name).fget for name in properties_of(view)}
    return {name for name, build in builders.items() if hasattr(build, "__wrapped__")}
