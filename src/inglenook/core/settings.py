"""A game declares the words for its settings, and its settings page is drawn from them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic_core import to_jsonable_python

from inglenook.core.forms import Choice, Field, menu
from inglenook.core.moves import Move
from inglenook.core.words import capitalised

T = TypeVar("T")


class Wording(NamedTuple):
    title: str
    explanation: str
    choices: Mapping[bool | int | str, str] = {False: "off", True: "on"}
    """Each value with its label. A number has none."""
    least: int = 0
    most: int = 0
    """A number's bounds."""

    def label(self, value: object) -> str:
        if isinstance(value, int | str):
            return self.choices.get(value, str(value))
        return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


@dataclass(frozen=True)
class SettingView:
    name: str
    title: str
    explanation: str
    value: bool | int | str
    choices: tuple[tuple[bool | int | str, str], ...]
    """Each value with its label. A number has none."""
    applies: bool
    """Whether it means anything beside the other settings."""
    least: int
    most: int
    """A number's bounds."""


@dataclass(frozen=True)
class HouseRule:
    """A setting that the table has moved from its default."""

    name: str
    title: str
    now: str
    instead_of: str
    default: Any
    """As `change_settings` takes it."""


def setting_views(
    wording: Mapping[str, Wording], settings: T, applies: Callable[[T, str], bool]
) -> tuple[SettingView, ...]:
    """Those that hold one value. Any other needs a form of its own."""
    return tuple(
        SettingView(
            name, title, about, value, tuple(choices.items()), applies(settings, name), *ends
        )
        for name, (title, about, choices, *ends) in wording.items()
        if isinstance(value := getattr(settings, name), int | str)
    )


def house_rules(wording: Mapping[str, Wording], settings: object) -> tuple[HouseRule, ...]:
    defaults = type(settings)()
    both = ((name, getattr(settings, name), getattr(defaults, name)) for name in wording)
    return tuple(
        HouseRule(name, words.title, words.label(now), words.label(was), to_jsonable_python(was))
        for (name, now, was), words in zip(both, wording.values(), strict=True)
        if now != was
    )


def setting_moves(changed: Sequence[HouseRule], settings: Iterable[SettingView]) -> Iterator[Move]:
    """The settings page, for a door that has only moves."""
    move, change = partial(Move, rank="rare", backward=True), {"type": "change_settings"}
    if changed:
        listed = "; ".join(f"{rule.title}: {rule.instead_of}" for rule in changed)
        defaults = change | {rule.name: rule.default for rule in changed}
        yield move("Put back every house rule", defaults, confirm=f"{listed}. Go on?")
    for setting in settings:
        if setting.applies:
            yield move(f"Setting: {setting.title}", change, (_field(setting),))


def _field(setting: SettingView) -> Field:
    name, title, value = setting.name, setting.title, setting.value
    if not setting.choices:
        return Field(name, title, "number", True, value, least=setting.least, most=setting.most)
    choices = (Choice(each, capitalised(label)) for each, label in setting.choices)
    return menu(name, title, choices, value)
