"""The campaign's people and its genre's tables, as the chronicle and the oracle know them."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from inglenook.core.context import Context, Player
from inglenook.core.game import GameTable, Named, Narration, Portrait, Returning
from inglenook.core.words import in_a_row
from inglenook.games.endure.rules.pack_format import Pack
from inglenook.games.endure.rules.packs import SHIPPED, shipped
from inglenook.games.endure.rules.rolling import lead_of, verdict
from inglenook.games.endure.rules.state import FATES, Outcome, State

_STANDING = {"died": "Dead", "left": "Has left the story", "lost": "Did not get out"}


def returning(state: State, context: Context) -> Iterator[Returning]:
    """Kept NPCs, and survivors who left. The dead and the lost stay so."""
    for id, obstacle in state.obstacles.items():
        if obstacle.npc:
            yield Returning(obstacle.name, (id,))
    for survivor in state.survivors.values():
        if survivor.fate == "left":
            yield Returning(survivor.name, (survivor.id,))


def names(state: State) -> Iterator[Named]:
    npcs = {**state.past_npcs, **{id: each for id, each in state.obstacles.items() if each.npc}}
    for id, name in ((id, c.name) for of in (state.survivors, npcs) for id, c in of.items()):
        yield id, name, state.former_names.get(id, ())


def portraits(state: State, context: Context) -> Iterator[Portrait]:
    words = state.settings.words
    for survivor in state.survivors.values():
        goals = [goal for goal in survivor.goals.values() if goal.status != "proposed"]
        lists = {
            "Pools": [f"{p.name} {p.points} of {p.maximum}" for p in survivor.pools.values()],
            words.goals.capitalize(): [
                goal.name + " (broken)" * (goal.status == "broken") for goal in goals
            ],
            "Equipment": list(survivor.items.values()),
            "Wounds": [wound.name for wound in survivor.wounds.values()],
        }
        fate = f" {FATES[survivor.fate].capitalize()}." if survivor.fate else ""
        facts = (
            f"Played by {context.players[survivor.seat].name}.{fate}",
            *(f"{label}: {', '.join(rows)}" for label, rows in lists.items() if rows),
        )
        yield Portrait(
            survivor.id,
            survivor.name,
            survivor.sentence,
            facts,
            seat=survivor.seat,
            standing=_STANDING[survivor.fate] if survivor.fate else lists["Pools"][0],
            former_names=state.former_names.get(survivor.id, ()),
            at_hand=not survivor.fate,
            traits=tuple(f"{goal.name}: {goal.fulfilled_by}" for goal in goals),
        )
    kept = {id: obstacle for id, obstacle in state.obstacles.items() if obstacle.npc}
    for id, npc in {**state.past_npcs, **kept}.items():
        standing = "" if id in state.obstacles else "Left behind"
        yield Portrait(
            id,
            npc.name,
            in_a_row(npc.traits) or "An NPC",
            (standing,) if standing else (),
            standing=standing,
            former_names=state.former_names.get(id, ()),
            at_hand=id in kept,
        )


def narration(state: State, context: Context, seat: str) -> Narration | None:
    """Of the tests last called together: a player tells their success, and a GM the failures."""
    latest = [outcome for outcome in state.outcomes if outcome.call == state.outcomes[0].call]
    told = [outcome for outcome in latest if _narrates(state, context.players[seat], outcome)]
    if not told:
        return None
    results = " ".join(f"{state.survivors[o.survivor].name} {verdict(o)}." for o in reversed(told))
    cue = ": ".join(filter(None, (lead_of(told[0].about), results)))
    return Narration(told[0].test, cue, tuple(outcome.survivor for outcome in told))


def _narrates(state: State, player: Player, outcome: Outcome) -> bool:
    if outcome.success or state.settings.solo:
        return state.survivors[outcome.survivor].seat == player.id
    return player.gm


_Themes = dict[str, tuple[str, ...]]
"""The rows of each table, by its name."""


def genre_tables(state: State) -> Iterator[GameTable]:
    """Those of the pack in use start switched on."""
    chosen = state.settings.pack
    for genre in SHIPPED:
        yield from _tables(genre, shipped(genre).name, _written(genre), on=genre == chosen)
    if pack := state.packs.get(chosen):
        yield from _tables("own-pack", pack.name, _made_from(pack), on=True)


def _tables(id: str, pack: str, themes: _Themes, on: bool) -> Iterator[GameTable]:
    for theme, rows in themes.items():
        if rows:
            yield GameTable(f"{id}-{theme.split()[0].lower()}", pack, theme, rows, on)


@cache
def _written(genre: str) -> _Themes:
    text = (files(__package__) / "data" / "oracle" / f"{genre}.txt").read_text(encoding="utf-8")
    sections = (section.strip().splitlines() for section in text.split("## ")[1:])
    return {theme: tuple(rows) for theme, *rows in sections}


def _made_from(pack: Pack) -> _Themes:
    """A table's own pack has no oracle, but its obstacles and items can serve as one."""
    return {
        "Hazards": tuple(obstacle.name for obstacle in pack.obstacles if not obstacle.npc),
        "Finds": tuple(pack.items),
        "Strangers": tuple(obstacle.name for obstacle in pack.obstacles if obstacle.npc),
    }
