"""Records: what a campaign keeps outside the log, and so outside undo."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, cast

from inglenook.core.events import Stored
from inglenook.core.fields import Id, Name

CAMPAIGN = "campaign"


class Record(Stored):
    """Stored whole, under its `type` and `id`."""

    exported: ClassVar[bool] = True

    id: Id


R = TypeVar("R", bound=Record)
T = TypeVar("T")


def record_data(record: Record) -> dict[str, Any]:
    return {**record.model_dump(mode="json"), "v": record.version}


class Removal(NamedTuple):
    type: str
    id: str
    keeps_file: bool = False
    """A picture's bytes stay, since it may be brought back."""

    @classmethod
    def of(cls, record: Record) -> "Removal":
        return cls(record.type, record.id)


class PictureFile(NamedTuple):
    """The bytes that go with a picture's record. Only the store holds them."""

    id: str
    data: bytes


class Records:
    """Immutable. Each kind of record keeps the order in which it was added."""

    def __init__(self, by_type: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        self._by_type = by_type or {}
        self._derived: dict[tuple[str, object], Any] = {}

    def of(self, kind: type[R]) -> Mapping[str, R]:
        return self._by_type.get(kind.__pydantic_fields__["type"].default, {})

    def derived(self, kind: type[R], build: Callable[[Mapping[str, R]], T]) -> T:
        """What `build` makes of one kind, kept until a record of that kind changes."""
        key = kind.__pydantic_fields__["type"].default, build
        if key not in self._derived:
            self._derived[key] = build(self.of(kind))
        return cast(T, self._derived[key])

    def all(self) -> list[Record]:
        return [record for kind in self._by_type.values() for record in kind.values()]

    def after(self, changes: Iterable[Record | Removal]) -> "Records":
        changed: dict[str, dict[str, Record]] = {}
        for change in changes:
            if change.type not in changed:
                changed[change.type] = dict(self._by_type.get(change.type, {}))
            if isinstance(change, Removal):
                changed[change.type].pop(change.id, None)
            else:
                changed[change.type][change.id] = change
        if not changed:
            return self
        after = Records({**self._by_type, **changed})
        after._derived = {k: v for k, v in self._derived.copy().items() if k[0] not in changed}
        return after


class CampaignInfo(Record):
    """What belongs to the campaign as a whole. There is one, with the id `CAMPAIGN`."""

    type: Literal["cover"] = "cover"
    id: Id = CAMPAIGN
    name: Name
    unnamed: bool = False
    """Nobody chose its name, so in its first session it takes the game's `title`."""
    paused: bool = False
    maker: str = ""
    """The seat of whoever imported it. Otherwise its first seat is its maker's."""


class Seat(Record):
    """Retired, never deleted: the log refers to it."""

    type: Literal["seat"] = "seat"
    name: Name
    host: bool = False
    gm: bool = False
    retired: bool = False


class Dealt(Record):
    """The page that a result of this id deals back, since the log would keep its title for good."""

    type: Literal["dealt"] = "dealt"
    page: Id
    title: str
    """Empty while the page is deleted."""


def titles_of(dealt: Mapping[str, Dealt]) -> dict[str, str]:
    return {id: each.title or "(a deleted page)" for id, each in dealt.items()}


def withdrawn(dealt: Mapping[str, Dealt]) -> set[str]:
    return {id for id, each in dealt.items() if not each.title}
