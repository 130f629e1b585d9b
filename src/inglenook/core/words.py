"""Where a word ends, and small pieces of English that sentences for players share."""

import re
from collections.abc import Iterable
from datetime import date

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff\uff66-\uff9f"
_ACCENTS_AND_VOWEL_SIGNS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff"
IN_A_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]|[{_ACCENTS_AND_VOWEL_SIGNS}])")
"""A letter or digit that joins its neighbours. In Chinese or Thai, a word may end at any."""


def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?<!{IN_A_WORD.pattern}){pattern}(?!{IN_A_WORD.pattern})")


def count_of(number: int, one: str, many: str | None = None) -> str:
    """A number with its noun: "1 die", "3 dice", "2 points"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def in_a_row(words: Iterable[object], joiner: str = "and") -> str:
    """A spoken list: "Ann, Ben and Cho"."""
    *first, last = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves names further on as they are."""
    return text[:1].upper() + text[1:]


def possessive(name: str) -> str:
    """Right whatever the name's number: "Moh's", "bandits'"."""
    return f"{name}'" if name.endswith(("s", "S")) else f"{name}'s"


def label_of(name: str) -> str:
    """A name from the code, as a player reads it: "go_home" is "Go home"."""
    return capitalised(name.replace("_", " "))


def for_short(name: str, most: int = 30) -> str:
    """A name that fits a button. It keeps both ends, since long names may begin alike."""
    return name if len(name) <= most else f"{name[: most - 10].rstrip()}…{name[-8:].lstrip()}"


def shortened(text: str, most: int, mark: str = "…") -> str:
    """On one line. It ends at a word, unless that would lose much: some scripts have no spaces."""
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    room = most - len(mark)
    space = text.rfind(" ", room // 2, room + 1)
    return text[: space if space > 0 else room] + mark


def day_of(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def percent(chance: float, decimals: int = 1) -> str:
    """A chance that never rounds to impossible or certain unless it is."""
    step = 0.01 / 10**decimals
    if 0 < chance <= step / 2:
        return f"<{step:.{decimals}%}"
    if 1 - step / 2 <= chance < 1 - 1e-12:
        return f">{1 - step:.{decimals}%}"
    return f"{chance:.{decimals}%}"
