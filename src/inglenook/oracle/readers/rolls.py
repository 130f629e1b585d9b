"""The one step from a draft's rolls, weights and dice to each row's chance."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from inglenook.oracle.readers.dice import Die, die_of, digit_die, flat, unknown_bonus
from inglenook.oracle.readers.findings import Draft, Findings, at
from inglenook.oracle.readers.keys import OPEN, Span, are_pairs, span_text, steps_in

Claim = tuple[int, int, int]
"""The lowest and highest roll of a span, and the row that it belongs to."""


def weigh(draft: Draft, findings: Findings) -> Sequence[float]:
    """Each row's weight. Rolls that do not prove a die are a question."""
    if not (keys := draft.keys) or are_pairs(keys):
        die = None if draft.has_chances else die_of(draft.dice)
        if die and die.highest - die.lowest + 1 == len(draft.entries):
            return [die.ways(roll, roll) for roll in range(die.lowest, die.highest + 1)]
        return [1 if entry.weight is None else entry.weight for entry in draft.entries]
    rolls = _Rolls(draft, findings)
    weights = rolls.on_two_dice() if any(key.second for key in keys) else rolls.on_one_die()
    numbers = [key.first for key in keys if key.spans == ((key.first, key.first),)]
    lone = len(numbers) == len(keys) and min(numbers) >= 0
    rising = lone and all(a < b for a, b in pairwise(numbers))
    answer, too_few = "rolls", lone and not (draft.dice or rising or keys[3:])
    if (rolls.doubts or too_few) and not findings.is_known:
        if lone and steps_in(keys) * 2 < len(keys) - 1 and (rising or not draft.dice):
            answer = "highest" if rising and (draft.dice or numbers[-1] in (20, 100)) else "weights"
            answer = "even" if numbers[0] > 100 else answer  # Hexes or pages.
        facts = (span_text(*key[:2]) for key in keys), "".join(rolls.doubts[:1])
        but = () if rising else ("highest",) if lone else ("highest", "weights")
        like = rolls.doubts[:1] or keys if answer == "rolls" else answer
        answer = findings.ask.which("rolls", *facts, likelier=answer, like=like, but=but)
    findings.warnings += rolls.doubts + rolls.slips if answer == "rolls" else []
    if answer == "highest":
        return [b - a for a, b in pairwise([0, *numbers])]
    return numbers if answer == "weights" else weights if answer == "rolls" else [1] * len(keys)


class _Rolls:
    """A draft's keys, laid on its dice."""

    def __init__(self, draft: Draft, findings: Findings) -> None:
        self.draft, self.keys, self.findings = draft, draft.keys, findings
        self.doubts: list[str] = []
        self.slips: list[str] = []  # The author's, in rolls that are proven all the same.

    def doubt(self, cause: str, row: int = 0) -> None:
        self.doubts.append(at(self.draft.entries[row].place, cause))

    def on_one_die(self) -> list[float]:
        """Rows that overlap share those rolls, and a gap is rolled again."""
        claims = _claims([key.spans for key in self.keys])
        die = self._die_for(claims, self.draft.dice)
        for n, ((low, high, row), after) in enumerate(pairwise(claims)):
            if high == after[1] == OPEN and low < after[0]:  # `4+` ends where `7+` begins.
                claims[n] = low, after[0] - 1, row
        weights = self._shares(claims, die)
        for row, key in enumerate(self.keys):
            if any(low > high for low, high in key.spans):
                self.doubt("its range runs backward, and is turned round.", row)
            if not weights[row]:
                self.doubt(f"{die.name} never rolls this row, so it is left out.", row)
        return weights

    def on_two_dice(self) -> list[float]:
        """A row's share of one die, times its share of the other."""
        weights, whole = [1.0] * len(self.keys), 1
        rolls = [k.spans for k in self.keys], [k.second or ((-OPEN, OPEN),) for k in self.keys]
        for rows, formula in zip(rolls, [*self.draft.dice.split(";"), ""], strict=False):
            die = self._die_for(_claims(rows), formula)
            whole *= die.ways(-OPEN, OPEN)
            for row, spans in enumerate(rows):
                weights[row] *= sum(die.ways(*sorted(span)) for span in spans)
        if sum(weights) != whole:
            self.doubt("the rows have a gap or an overlap on their two dice.")
        return weights

    def _die_for(self, claims: Sequence[Claim], formula: str) -> Die:
        ends = {end for low, high, _ in claims for end in (low, high)}
        stated = ends - {OPEN, -OPEN}
        low, high = min(stated), max(stated)
        named, digits = die_of(formula), digit_die(stated)
        fits = named and named.lowest <= low and high <= named.highest
        if digits and (not named or not fits or named.highest == digits.highest):
            return digits
        if bonus := unknown_bonus(formula):
            cause = f"in {formula[:40]}, “{bonus[:40]}” is counted as 0."
            self.findings.note(self.draft.entries[0].place, cause)
        # Rows beyond a curve, or at an open end, are there for modifiers: the die is still meant.
        covers = named and min(ends) <= named.lowest and named.highest <= max(ends)
        if named and (fits or (covers and (bonus or not named.is_flat or ends != stated))):
            return named
        die, is_known = flat(f"{low} to {high}", low, high), self.findings.is_known
        usual = is_known or (ends == stated and (low, high) in ((2, 12), (3, 18)))
        if likely := die_of(_likely_dice(low, high, is_open=ends >= {OPEN, -OPEN})):
            is_meant = usual or self.findings.ask.whether("dice", die.name, likely.name)
            die = likely if is_meant else die
        elif not formula and not is_known and (low > 1 or -OPEN in ends):
            self.doubt(f"no die is named, so the rolls are taken to run from {die.name}.")
        if formula:
            fault = f"does not fit rows from {low} to {high}" if named else "is not understood"
            self.doubt(f"“{formula[:40]}” {fault}, so the rows decide.")
        return die

    def _shares(self, claims: Sequence[Claim], die: Die) -> list[float]:
        """Walks the die from edge to edge of the claims, and names each gap and overlap."""
        starting = Counter(low - 1 for low, _, _ in claims)
        ending = Counter(high for _, high, _ in claims)
        edges = sorted({*starting, *ending, die.lowest - 1, die.highest})
        share_up_to, sharing, begun, amiss, faults = {edges[0]: 0.0}, 0, 0, 0, []
        for edge, high in pairwise(edges):
            sharing, begun = sharing + starting[edge] - ending[edge], begun + starting[edge]
            ways = die.ways(edge + 1, high)
            share_up_to[high] = share_up_to[edge] + (ways / sharing if sharing else 0)
            if ways and sharing != 1:
                rolls, amiss = span_text(edge + 1, high), amiss + ways
                *_, row = claims[min(begun - bool(sharing), len(claims) - 1)]
                gap = f"there is a gap: no row has {rolls} ({die.name}), so it is rolled again."
                overlap = f"it overlaps another row at {rolls}; they share it."
                faults.append(at(self.draft.entries[row].place, overlap if sharing else gap))
        # Rolls that stop short may have lost a row, and those that start again may be two tables.
        is_whole = claims[0][0] <= die.lowest < claims[-1][0] and max(ending) >= die.highest
        is_proven = is_whole and claims[0][0] < claims[1][0] and amiss * 6 <= die.ways(-OPEN, OPEN)
        (self.slips if is_proven else self.doubts).extend(faults)
        weights = [0.0] * len(self.keys)
        for low, high, row in claims:
            weights[row] += round(share_up_to[high] - share_up_to[low - 1], 9)
        return weights


def _claims(rows: Sequence[Sequence[Span]]) -> list[Claim]:
    return sorted((min(span), max(span), row) for row, spans in enumerate(rows) for span in spans)


def _likely_dice(low: int, high: int, is_open: bool) -> str:
    if is_open and 2 <= low < 7 < high <= 12:
        return "2d6"
    if 2 <= low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return "4dF" if (low, high) == (-4, 4) else ""
