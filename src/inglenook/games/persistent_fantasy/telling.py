"""Journal sentences, which often begin with a description such as "peasant mob"."""

from typing import Literal

from inglenook.core.events import Line


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(
    text: str, weight: Literal["heading", "story", "detail"] = "detail", about: tuple[str, ...] = ()
) -> Line:
    return Line(text=capitalised(text), weight=weight, about=about)
