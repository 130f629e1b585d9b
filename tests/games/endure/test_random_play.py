"""Random legal play, with the books kept independently of the rules."""

from collections import Counter
from random import Random

import pytest
from pydantic import TypeAdapter

from inglenook.core.view import parts_of
from inglenook.games.endure import GAME
from inglenook.games.endure.rules.state import State
from inglenook.table.library import contents
from tests.support.endure import Table

PLAYERS = ("Gwen", "Ann", "Ben")
RESTS = {"Water": 2, "A meal": 4, "Company": 4, "A comfort": 4, "A night’s sleep": 10}
STATE = TypeAdapter(State)


def random_moves(seed, count):
    """Each move with the state before and after. Kinds of move not yet tried come first."""
    table, random, tried = Table(seed=seed), Random(seed), {"lose_survivor"}
    for _ in range(count):
        player = random.choice(PLAYERS)
        moves = table.legal_actions(player)
        legal = {move.type for move in moves}
        kinds = sorted(legal - tried or legal)
        weights = [{"roll": 8, "lose_survivor": 0.2}.get(kind, 1) for kind in kinds]
        [kind] = random.choices(kinds, weights)
        tried.add(kind)
        move = random.choice([move for move in moves if move.type == kind])
        before = contents(table)[0].game_state
        table.play(player, move)
        yield table, move, before, contents(table)[0].game_state


def points(survivor):
    return {id: pool.points for id, pool in survivor.pools.items()}


def owed(move, survivor, state):
    """What the rules say that a survivor's pools hold after this move."""
    have, pools = points(survivor), survivor.pools
    named = getattr(move, "survivor", None) == survivor.id
    if move.type == "roll" and state.tests[move.test].survivor == survivor.id:
        return {id: have[id] - move.spend.get(id, 0) for id in have}
    if move.type == "rest" and (move.everybody or survivor.id in move.survivors):
        for _ in range(move.points or RESTS[move.kind]):
            short = [id for id in survivor.rest_order if have[id] < pools[id].maximum]
            have.update({id: have[id] + 1 for id in short[:1]})
    elif named and move.type == "fulfil_goal":
        have["endurance"] = min(have["endurance"] + (move.points or 4), survivor.endurance.maximum)
    elif named and move.type == "break_goal":
        return {id: pool.maximum for id, pool in pools.items()}
    elif named and move.type == "set_pool" and move.pool:
        have[move.pool] = move.points
    return have


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(4))
def test_pools_stay_in_bounds_and_every_point_is_accounted_for(seed):
    for table, move, before, after in random_moves(seed, 400):
        for old in before.living:
            new = after.survivors[old.id]
            assert all(0 <= pool.points <= pool.maximum for pool in new.pools.values())
            if move.type == "set_pool" and move.survivor == old.id and not move.pool:
                assert sum(points(new).values()) == sum(points(old).values()) + move.maximum
            elif move.type == "buy_skill" and move.survivor == old.id:
                assert new.endurance[1:] == (old.endurance.points - 1, old.endurance.maximum - 1)
                assert sum(points(new).values()) == sum(points(old).values()) + 1
            else:
                assert points(new) == owed(move, old, before), move
                assert all(new.pools[id].maximum == old.pools[id].maximum for id in old.pools)
        GAME.check(after, contents(table)[0].context(""))


@pytest.mark.sweep
def test_random_play_reaches_every_rule_and_survives_storage():
    played = Counter()
    for turn, (table, move, _, state) in enumerate(random_moves(7, 900)):
        played[move.type] += 1
        if turn % 30 == 0:
            assert STATE.validate_json(STATE.dump_json(state)) == state
            for part, kind in parts_of(GAME.view).items():
                TypeAdapter(kind).dump_json(getattr(table.view("Ann"), part), warnings="error")
    as_written = {name for name, kind in GAME.commands.items() if "scenario" not in kind.__module__}
    assert as_written <= set(played)

    events = [e for entry in contents(table)[1] for e in entry.events if e.type in GAME.events]
    stored = [GAME.events[e.type].model_validate_json(e.model_dump_json()) for e in events]
    assert GAME.evolve(GAME.initial_state, stored) == state
