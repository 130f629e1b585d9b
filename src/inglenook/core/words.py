"""Small pieces of English that sentences for players share."""

from collections.abc import Iterable


def count_of(number: int, one: str, many: str | None = None) -> str:
    """A number with its noun: "1 die", "3 dice", "2 points"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def in_a_row(words: Iterable[object], joiner: str = "and") -> str:
    """A spoken list: "Ann, Ben and Cho"."""
    *first, last = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def percent(chance: float) -> str:
    """A chance to one decimal, which never rounds to impossible or certain unless it is."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return ">99.9%"
    return f"{chance:.1%}"
