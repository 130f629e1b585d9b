"""From the keys beside rows, and the dice that a file names, to each row's weight."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from inglenook.oracle.readers.dice import Die, die_of, digit_die, flat, unknown_bonus
from inglenook.oracle.readers.findings import Findings, Place
from inglenook.oracle.readers.keys import OPEN, Key, Span, are_pairs, steps_in

Claim = tuple[int, int, int]
"""The lowest and highest roll of a span, and the row that it belongs to."""


def weigh(
    keys: Sequence[Key], places: Sequence[Place], formula: str, findings: Findings
) -> list[float]:
    """Each row's weight. Rolls that do not cover a die exactly are a question."""
    if not keys or are_pairs(keys):
        return [1.0] * len(keys)
    if findings.is_known:
        return _shares(keys, places, formula, findings)
    trial = Findings("", ask=findings.ask, notes=findings.notes)
    weights = _shares(keys, places, formula, trial)
    numbers = [key.first for key in keys if key.spans == ((key.first, key.first),)]
    lone = len(numbers) == len(keys) and min(numbers) >= 0
    rising = lone and all(a < b for a, b in pairwise(numbers))
    if not trial.warnings and (formula or rising or not lone or len(keys) > 3):
        return weights
    likelier, but = "rolls", () if rising else ("highest",) if lone else ("highest", "weights")
    if lone and steps_in(keys) * 2 < len(keys) - 1 and (rising or not formula):
        likelier = "highest" if rising and (formula or numbers[-1] in (20, 100)) else "weights"
    where = f"line {places[0]}" if isinstance(places[0], int) else places[0]
    facts = [_numbers(*key[:2]) for key in keys[:4]], where, "".join(trial.warnings[:1])
    like = None if likelier == "rolls" else likelier
    answer = findings.ask.which("rolls", *facts, likelier=likelier, like=like, but=but)
    findings.warnings += trial.warnings if answer == "rolls" else []
    if answer == "highest":
        return [b - a for a, b in pairwise([0, *numbers])]
    return [*numbers] if answer == "weights" else weights if answer == "rolls" else [1] * len(keys)


def _shares(
    keys: Sequence[Key], places: Sequence[Place], formula: str, findings: Findings
) -> list[float]:
    """Each row's share of the die. Rows that overlap share those rolls; a gap is rolled again."""
    if any(key.second for key in keys):
        return _two_dice(keys, places, formula, findings)
    claims = _claims([key.spans for key in keys])
    die = _die_for(claims, formula, places[0], findings)
    if backward := [n for n, key in enumerate(keys) if any(a > b for a, b in key.spans)]:
        findings.warn(places[backward[0]], "its range runs backward, and is turned round.")
    for n, ((low, high, row), after) in enumerate(pairwise(claims)):
        if high == after[1] == OPEN and low < after[0]:  # `4+` ends where `7+` begins.
            claims[n] = low, after[0] - 1, row
    weights = _shared(claims, places, die, findings)
    for place, weight in zip(places, weights, strict=True):
        if not weight:
            findings.warn(place, f"{die.name} never rolls this row, so it is left out.")
    return weights


def _claims(rows: Sequence[Sequence[Span]]) -> list[Claim]:
    return sorted((min(span), max(span), row) for row, spans in enumerate(rows) for span in spans)


def _die_for(claims: Sequence[Claim], formula: str, place: Place, findings: Findings) -> Die:
    ends = {end for low, high, _ in claims for end in (low, high)}
    stated = ends - {OPEN, -OPEN}
    low, high = min(stated), max(stated)
    named, digits = die_of(formula), digit_die(stated)
    fits = named and named.lowest <= low and high <= named.highest
    if digits and (not named or not fits or named.highest == digits.highest):
        return digits
    if bonus := unknown_bonus(formula):
        findings.note(place, f"in {formula[:40]}, “{bonus[:40]}” is counted as 0.")
    # Rows beyond a curve, or at an open end, are there for modifiers: the die is still meant.
    covers = named and min(ends) <= named.lowest and named.highest <= max(ends)
    if named and (fits or (covers and (bonus or not named.is_flat or ends != stated))):
        return named
    die = flat(f"{low} to {high}", low, high)
    likely = die_of(_likely_dice(low, high, is_open=ends >= {OPEN, -OPEN}))
    usual = findings.is_known or (ends == stated and (low, high) in ((2, 12), (3, 18)))
    if likely:
        die = likely if usual or findings.ask.whether("dice", die.name, likely.name) else die
    elif not formula and not findings.is_known and (low > 1 or -OPEN in ends):
        findings.warn(place, f"no die is named, so the rolls are taken to run from {die.name}.")
    if formula:
        fault = f"does not fit rows from {low} to {high}" if named else "is not understood"
        findings.warn(place, f"“{formula[:40]}” {fault}, so the rows decide.")
    return die


def _likely_dice(low: int, high: int, is_open: bool) -> str:
    if is_open and 2 <= low < 7 < high <= 12:
        return "2d6"
    if 2 <= low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return "4dF" if (low, high) == (-4, 4) else ""


def _two_dice(
    keys: Sequence[Key], places: Sequence[Place], formula: str, findings: Findings
) -> list[float]:
    """A row's share of one die, times its share of the other."""
    weights, whole = [1.0] * len(keys), 1
    rolls = [key.spans for key in keys], [key.second or ((-OPEN, OPEN),) for key in keys]
    for rows, its_formula in zip(rolls, [*formula.split(";"), ""], strict=False):
        die = _die_for(_claims(rows), its_formula, places[0], findings)
        whole *= die.ways(-OPEN, OPEN)
        for row, spans in enumerate(rows):
            weights[row] *= sum(die.ways(*sorted(span)) for span in spans)
    if sum(weights) != whole:
        findings.warn(places[0], "the rows have a gap or an overlap on their two dice.")
    return weights


def _numbers(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _shared(
    claims: Sequence[Claim], places: Sequence[Place], die: Die, findings: Findings
) -> list[float]:
    """Walks the die from edge to edge of the claims, and warns of each gap and overlap."""
    starting = Counter(low - 1 for low, _, _ in claims)
    ending = Counter(high for _, high, _ in claims)
    edges = sorted({*starting, *ending, die.lowest - 1, die.highest})
    share_up_to, sharing, begun = {edges[0]: 0.0}, 0, 0
    for edge, high in pairwise(edges):
        sharing, begun = sharing + starting[edge] - ending[edge], begun + starting[edge]
        ways = die.ways(edge + 1, high)
        share_up_to[high] = share_up_to[edge] + (ways / sharing if sharing else 0)
        if ways and sharing != 1:
            rolls, row = (
                _numbers(edge + 1, high),
                claims[min(begun - bool(sharing), len(claims) - 1)][2],
            )
            gap = f"there is a gap: no row has {rolls} ({die.name}), so it is rolled again."
            overlap = f"it overlaps another row at {rolls}; they share it."
            findings.warn(places[row], overlap if sharing else gap)
    weights = [0.0] * len(places)
    for low, high, row in claims:
        weights[row] += round(share_up_to[high] - share_up_to[low - 1], 9)
    return weights
