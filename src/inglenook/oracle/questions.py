"""What a file does not prove is asked. Here is the wording of each question and its readings."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from zlib import crc32

from inglenook.oracle.readers.links import LINK

Fact = str | Iterable[str]
"""Words from the file. A question shows the first few."""

_RESULT, _NOTE = "A result like the others", "A note, left out"
_WORDINGS: dict[str, dict[str, str]] = {
    # Under "?" is the question. The other keys are its answers, and {0} is its first fact.
    "title": {"?": "Is {0} a title or a result?", "title": "A title, over {1}", "result": _RESULT},
    "header": {
        "?": "Is {0} a header or a result?",
        "header": "A header, over {1}",
        "result": _RESULT,
    },
    "note": {"?": "Is {0} a note or a result?", "note": _NOTE, "result": _RESULT},
    "loose": {
        "?": "Is {0} a note, or part of the result before it?",
        "note": _NOTE,
        "part": "Part of {1}",
    },
    "aside": {"?": "Is {0} a list to draw from, or a note?", "table": "A list", "note": _NOTE},
    "program": {
        "?": "Is this a program, with {0} as a list inside it?",
        "program": "A program. Only its lists are taken, such as {1}",
        "lines": "No, its lines are the results",
    },
    "commas": {
        "?": "Is {0} a list, or one result?",
        "list": "A list of {1}",
        "result": "One result",
    },
    "markup": {
        "?": "Is {0} in {1} markup, or part of the result?",
        "markup": "Markup. It draws {2}",
        "words": "Part of the result, drawn as it is written",
    },
    "number": {
        "?": "Is {0} in {1} a chance, or part of the result?",
        "chance": "The roll or weight of {2}",
        "words": "Part of the result, drawn as it is written",
    },
    "chances": {
        "?": "Does the column of {0} give the chances, or part of the result?",
        "chances": "The rolls or weights",
        "result": "Part of the result. Every row is as likely",
    },
    "rolls": {
        "?": "The numbers {0} do not prove a die. What are they?",
        "rolls": "Rolls, as written. {1!s}",
        "weights": "Weights: a row with 3 is three times as likely as one with 1",
        "highest": "Each row's highest roll, counting on from the row above",
        "even": "Only labels. Every row is as likely",
    },
    "dice": {
        "?": "Are the rolls {0} made on {1}?",
        "sum": "Yes, so the middle ones are likelier",
        "flat": "No, every number is as likely",
    },
    "empty": {
        "?": "The row for {0} has no result. Does nothing happen, or is it unfinished?",
        "nothing": "Nothing happens. It draws “Nothing”",
        "unfinished": "Unfinished, and left out",
    },
    "columns": {
        "?": "Are {0} drawn each alone, or together?",
        "apart": "Each alone. One table has {2}",
        "together": "Together, as in {1}",
    },
    "bookkeeping": {
        "?": "Is the column of {0} bookkeeping, or part of the result?",
        "skip": "Bookkeeping, left out",
        "text": "Part of the result",
    },
    "groups": {
        "?": "Does the column of {0} name tables, or is it part of the result?",
        "tables": "It names each row's table",
        "text": "Part of the result",
    },
    "break": {
        "?": "Does a new table start at {0}?",
        "new": "A new table",
        "same": "No, it goes on",
    },
    "above": {
        "?": "Is {0} above the table, or a row of it?",
        "above": "Above it. The table starts at {1}",
        "row": "A row of it",
    },
    "chart": {
        "?": "{0!s} Is its table one to draw from?",
        "table": "Yes, with every row as likely",
        "chart": "No, it is a chart, left out",
    },
    "pairs": {
        "?": "What are {0}?",
        "weight": "Results, each with its weight",
        "details": "Results, each with its details",
        "settings": "Settings, left out",
    },
    "nested": {
        "?": "Is the list under {0} a table, or part of a result?",
        "table": "A table of its own",
        "result": "Part of a result: {1}",
    },
    "lone": {
        "?": "Is {0} a note, a result, or a table with one row?",
        "note": "A note, left out with any others that stand alone",
        "result": "A result, in one table of {1}",
        "table": "A table with one row",
    },
    "unrolled": {
        "?": "There are no dice for {0}. Notes, or tables to draw from?",
        "notes": "Notes, left out",
        "tables": "Tables, with results such as {1}",
    },
    "mended": {
        "?": "You mended {0}, and then changed how it is read. Which rows are right?",
        "mine": "Mine: {1}",
        "new": "The new reading: {2}",
    },
}


@dataclass
class Question:
    text: str
    readings: Mapping[str, str]
    """What each answer makes of the file, the likelier first."""
    answer: str | None
    others: set[str] = field(default_factory=set)
    """Questions so like it that its answer settles them too."""

    @property
    def reading(self) -> str:
        return self.answer or next(iter(self.readings))


@dataclass
class Questions:
    answers: Mapping[str, str] = field(default_factory=dict)
    asked: dict[str, Question] = field(default_factory=dict)
    """By id. An id comes from the file's words, so it outlasts other questions' answers."""

    @property
    def open(self) -> dict[str, Question]:
        return {id: question for id, question in self.asked.items() if not question.answer}

    def which(
        self, kind: str, *facts: Fact, likelier: str, like: object = None, but: Collection[str] = ()
    ) -> str:
        """The user's answer, or else the likelier. Questions with one `like` are asked once."""
        shown = [_Shown(fact) for fact in facts]
        words = {
            key: w.format(*shown).strip() for key, w in _WORDINGS[kind].items() if key not in but
        }
        text = words.pop("?")
        id = f"{kind}-{crc32(ascii(text if like is None else like).encode()) >> 8:06x}"
        answer = self.answers.get(id) if self.answers.get(id) in words else None
        question = self.asked.setdefault(id, Question(text, {likelier: "", **words}, answer))
        question.others |= {text} - {question.text}
        return question.reading if question.reading in words else likelier

    def whether(self, kind: str, *facts: Fact, likely: object = True, like: object = None) -> bool:
        """Whether the first of a question's two readings holds."""
        _, yes, no = _WORDINGS[kind]
        return self.which(kind, *facts, likelier=yes if likely else no, like=like) == yes


@dataclass
class _Shown:
    """A fact is quoted, except where the wording says `!s`."""

    fact: Fact

    def __str__(self) -> str:
        return str(self.fact)

    def __format__(self, _: str) -> str:
        return quoted(self.fact) or "nothing"


def quoted(fact: Fact) -> str:
    texts = islice(filter(None, [fact] if isinstance(fact, str) else fact), 4)
    few = [re.sub(r"[\s\0-\2]+", " ", LINK.sub(r"\2", text)) for text in texts]
    shown = [f"“{text[:60]}{'…' * (len(text) > 60)}”" for text in few[:3]]
    return ", ".join(shown) + "…" * (len(few) > 3)
