"""Drawing from tables: by weight, through references, and from a plain list without repeats."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from inglenook.core import limits
from inglenook.core.refusal import Refusal
from inglenook.oracle.references import ACTION, MODIFIERS, PATTERNS, Index, may_refer
from inglenook.oracle.tables import RandomTable, Role, roles_of, without_roles
from inglenook.oracle.variations import varied, with_grammar

_TRIES_FOR_FRESH = 40
_TRIES_WITHIN_LIMITS = 5


class Drawn(NamedTuple):
    table: RandomTable
    text: str
    roles: list[Role]


class _Urn:
    def __init__(self, rows: Sequence[str], weights: Sequence[float]) -> None:
        self.rows, self._weights = rows, weights
        self._totals = list(accumulate(weights))

    def pick(self, random: Random) -> str:
        return random.choices(self.rows, cum_weights=self._totals)[0]

    def without(self, stale: set[str], seen: set[str]) -> "_Urn":
        kept = [
            (row, weight)
            for row, weight in zip(self.rows, self._weights, strict=True)
            if row not in stale and without_roles(row) not in seen
        ]
        return _Urn([row for row, _ in kept], [weight for _, weight in kept])


class Oracle:
    """Draws from `tables`, and remembers what it has said. `seen` was said before."""

    def __init__(
        self, tables: Iterable[RandomTable], random: Random, seen: Iterable[str] = ()
    ) -> None:
        self.index = Index(tables)
        self._random = random
        self._seen = set(seen)
        self._whole: dict[int, _Urn] = {}
        self._fresh: dict[int, _Urn] = {}
        self._kept: dict[str, list[str]] = {}
        self._used: set[str] = set()
        self._steps = 0
        self._rolled = False
        self._decks: dict[int, bool] = {}

    def results(self, tables: Sequence[RandomTable]) -> Iterator[Drawn]:
        """Results without end, from each table in turn. A deck repeats only once all are spent."""
        turns = list(tables)
        while turns:
            self._random.shuffle(turns)
            for table in tuple(turns):
                if drawn := self._unseen(table):
                    self._seen.add(drawn.text)
                    yield drawn
                else:
                    turns = [other for other in turns if other is not table]
        while True:
            yield self.draw(self._random.choice(tables))

    def draw(self, table: RandomTable) -> Drawn:
        """One result by its chances alone, whatever was said before."""
        return self._result(table, self._urn(table).pick(self._random))

    def _urn(self, table: RandomTable) -> _Urn:
        if id(table) not in self._whole:
            self._whole[id(table)] = _Urn(table.rows, table.weights)
        return self._whole[id(table)]

    def _is_a_deck(self, table: RandomTable) -> bool:
        if id(table) not in self._decks:
            self._decks[id(table)] = table.is_a_deck()
        return self._decks[id(table)]

    def _unseen(self, table: RandomTable) -> Drawn | None:
        urn = self._fresh.get(id(table)) or self._urn(table)
        while urn.rows:
            stale = set()
            for _ in range(_TRIES_FOR_FRESH):
                row = urn.pick(self._random)
                drawn = self._result(table, row)
                # To throw back what a roll gave, even in a part of the result, would bend it.
                if self._rolled or drawn.text not in self._seen:
                    return drawn
                stale.add(row)
            urn = self._fresh[id(table)] = urn.without(stale, self._seen)
        return None

    def _result(self, table: RandomTable, row: str, tries: int = _TRIES_WITHIN_LIMITS) -> Drawn:
        self._kept, self._used, self._steps, self._rolled = {}, {row}, 0, False
        try:
            text = self._expand(without_roles(row), table, 0)
        except Refusal:
            # Lawful recursion can run long by bad luck.
            if tries == 1:
                raise
            return self._result(table, row, tries - 1)
        return Drawn(table, re.sub("  +", " ", with_grammar(text)).strip(), roles_of(row))

    def _expand(self, row: str, table: RandomTable, depth: int) -> str:
        self._rolled |= not self._is_a_deck(table)
        if depth > limits.ORACLE_DEPTH:
            raise _past_limit(table, f"its references nest more than {limits.ORACLE_DEPTH} deep")
        if table.references == "perchance":
            row = varied(row, self._random)
        if not may_refer(row):
            return row
        text, end = "", 0
        for reference in PATTERNS[table.references].finditer(row):
            self._steps += 1
            if self._steps > limits.ORACLE_OUTPUT:
                raise _past_limit(table, f"it follows over {limits.ORACLE_OUTPUT:,} references")
            text += row[end : reference.start()] + self._follow(reference, table, depth + 1)
            end = reference.end()
            if len(text) > limits.ORACLE_OUTPUT:
                break
        text += row[end:]
        if len(text) > limits.ORACLE_OUTPUT:
            raise _past_limit(table, f"its result passes {limits.ORACLE_OUTPUT:,} characters")
        return text

    def _follow(self, reference: re.Match[str], caller: RandomTable, depth: int) -> str:
        parts = reference.groupdict()
        if parts["actions"] is None:
            is_space = caller.references == "perchance" and parts["escaped"] in "snt"
            return " " if is_space else reference["escaped"]
        for key, rule in ACTION.findall(parts["actions"]):
            if rule == "POP":
                self._kept.pop(key, None)
            else:
                self._kept[key] = [self._expand(each, caller, depth) for each in rule.split(",")]
        if not (name := parts["name"]):
            return "" if parts["actions"] else reference[0]
        if name in self._kept:
            text = self._random.choice(self._kept[name])
        elif table := self.index.meant_by(name, caller):
            row = self._row(table, fresh=bool(parts.get("fresh")))
            text = self._expand(without_roles(row), table, depth)
        else:
            return reference[0]
        for modifier in parts["modifiers"].split(".")[1:]:
            text = MODIFIERS.get(modifier, str)(text)
        if parts.get("keep"):
            self._kept[parts["keep"]] = [text]
        return "" if parts.get("silent") else text

    def _row(self, table: RandomTable, fresh: bool) -> str:
        urn = self._urn(table)
        row = urn.pick(self._random)
        if fresh and row in self._used and (unused := urn.without(self._used, set())).rows:
            row = unused.pick(self._random)
        self._used.add(row)
        return row


def _past_limit(table: RandomTable, cause: str) -> Refusal:
    return Refusal("runaway_table", f"Table “{table.name}” can't be drawn: {cause}.")
