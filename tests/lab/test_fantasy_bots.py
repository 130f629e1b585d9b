from collections import Counter
from itertools import product
from math import sqrt

import pytest

from inglenook.core.dice import Dice
from inglenook.games.persistent_fantasy import conflict_odds
from inglenook.games.persistent_fantasy.lab.company import Returns
from inglenook.games.persistent_fantasy.lab.studies import LAB
from inglenook.games.persistent_fantasy.rules.characters.making import CreateNpc
from inglenook.games.persistent_fantasy.rules.conflict.opening import OpenConflict
from inglenook.games.persistent_fantasy.rules.conflict.pools import Invoke
from inglenook.games.persistent_fantasy.rules.conflict.rolling import Roll
from inglenook.games.persistent_fantasy.rules.game import GAME
from inglenook.games.persistent_fantasy.rules.state import Entry, Presence, State
from inglenook.lab.bot_table import GM, BotTable
from inglenook.lab.tally import Tally


@pytest.fixture
def checked(monkeypatch):
    play = BotTable.play

    def play_and_check(table, seat, command):
        made = play(table, seat, command)
        GAME.check(table.state, table.context(seat))
        return made

    monkeypatch.setattr(BotTable, "play", play_and_check)


def counts(sessions=8, seed=1, **changes):
    tally = LAB.play(*LAB.set_up(changes), sessions, seed)
    return Counter({name: x for (name, at), (x, _) in tally.counts.items() if at is None})


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("pools", "allies"), [({"A": 2, "B": 2}, []), ({"A": 3, "B": 0, "C": 2}, [("A", "B")])]
)
def test_the_tables_own_dice_match_the_odds(pools, allies):
    table = BotTable(GAME, players=1, seed=7)
    table.start_session(table.players)
    for name, dice in pools.items():
        table.play(GM, CreateNpc(name=name, traits=[{"name": "Might", "value": dice or 1}]))
    table.play(GM, OpenConflict(sides=(*allies, *pools)))
    for name in filter(pools.get, pools):
        table.play(GM, Invoke(character=name, trait="Might"))

    built, rolls, seen = table.state, 5000, Counter()
    context = table.context(GM)._replace(dice=Dice(seed=7))
    for _ in range(rolls):
        rolled = GAME.evolve(built, GAME.decide(built, Roll(), context))
        winners = [w for exchange in rolled.fight.exchanges for w in exchange.winners.items()]
        seen.update([(built.label(who), count) for who, count in winners] or ["tie"])

    odds = conflict_odds(pools, allies)
    expected = {(name, n): p for name in pools for n, p in odds.successes[name].items()}
    expected["tie"] = odds.tie
    assert seen.keys() <= expected.keys()
    for outcome, p in expected.items():
        assert abs(seen[outcome] - rolls * p) <= 4 * sqrt(rolls * p * (1 - p)), outcome


@pytest.mark.parametrize(
    ("negotiation", "death", "pairwise"),
    [
        mix
        for mix in product(
            ["winner_offers", "loser_proposes", "brainstorm", "running_offers"],
            ["may_die", "must_die"],
            [False, True],
        )
        if mix[::2] != ("running_offers", True)
    ],
)
def test_bots_keep_every_invariant_under_every_variant(checked, negotiation, death, pairwise):
    variant = {"negotiation": negotiation, "death": death, "pairwise": pairwise}
    hard_nights = {"style": "saver", "players": 2, "opposition": 8, "conflicts": 12, "loyalty": 0.5}
    found = counts(3, sides=2, written_descriptions=True, **hard_nights, **variant)
    assert min(found["harm"], found["spent"], found["stakes"]) > 0


def test_every_entry_is_accounted_for():
    found = counts(cast_removes_entry=False)
    assert found["list_growth"] == found["listed"] - found["spent"] > 0
    assert found["spent"] > 0


def test_a_hoarder_spends_nothing_and_takes_no_harm():
    found = counts(style="hoarder", death="must_die")
    assert (found["spent"], found["harm"], found["deaths"]) == (0, 0, 0)


def test_every_life_staked_under_must_die_is_lost():
    found = counts(style="saver", death="must_die")
    assert found["deaths"] == found["stakes"] > 0


def test_only_the_core_reading_lists_those_whom_nobody_beat():
    assert counts(crowded=1)["listed_unbeaten"] > 0
    assert counts(crowded=1, pairwise=True)["listed_unbeaten"] == 0


def test_a_character_who_never_returns_counts_against_the_figure():
    tally = Tally()
    returns = Returns(tally, sessions=6, attendance={"ann": 50})
    the_list = tuple(Entry(name, name, "ann") for name in ("moh", "ivo"))
    for session, playing in enumerate([["moh", "ivo"], [], ["moh"], [], [], []], 1):
        returns.note(State(the_list=the_list, in_play=dict.fromkeys(playing, Presence())), session)
    assert tally.counts["back_soon", None] == [1, 2]
    assert tally.counts["wait", None] == [2, 1]


@pytest.mark.parametrize(
    "variant",
    [
        {"negotiation": "running_offers", "running_offerer": "trailing", "together": True},
        {"negotiation": "running_offers", "running_offerer": "leader", "spending": 1},
        {"death": "must_die", "style": "reckless", "relevance": 0.1, "together": True},
        {"players": 0, "casting_quota": "all", "trait_total": 4},
    ],
)
def test_groups_respites_and_returns_keep_every_invariant(checked, variant):
    found = counts(4, groups=1, respites=0.3, loyalty=0.7, opposition=9, **variant)
    assert found["respites"] > 0


def test_a_brainstorm_takes_more_steps_than_one_proposal():
    assert counts(1, negotiation="loser_proposes")["steps"] == 2 * 8
    assert counts(1, negotiation="brainstorm")["steps"] >= 4 * 8


def test_an_accepted_running_offer_harms_nobody():
    assert counts(2, negotiation="running_offers", vetoes=0)["harm"] == 0
    assert counts(2, negotiation="running_offers", vetoes=1)["harm"] > 0


@pytest.mark.parametrize(
    ("reading", "pools", "allies"),
    [({}, {"A": 5, "B": 5, "X": 10}, [("A", "B")]), ({"together": True}, {"A": 10, "X": 10}, [])],
)
def test_a_staged_conflict_agrees_with_the_exact_odds(reading, pools, allies):
    rolls, chance = 1600, conflict_odds(pools, allies).side_wins["A"]
    won = counts(rolls // 8, staged="two_on_one", **reading)["allies_win"]
    assert abs(won - rolls * chance) <= 3 * sqrt(rolls * chance * (1 - chance))
