"""Random legal play, under every permitted combination of variants."""

from random import Random

import pytest
from pydantic import TypeAdapter

from inglenook import Refusal
from inglenook.campaign.sessions import MarkPresent
from inglenook.campaign.state import CampaignState
from inglenook.core.view import parts_of
from inglenook.games.persistent_fantasy import GAME
from inglenook.games.persistent_fantasy.demo import play as demo
from inglenook.games.persistent_fantasy.rules.state import Entry, State
from inglenook.table.library import contents
from tests.support.fantasy import VARIANTS, moh_beats_ila, three_heroes
from tests.support.rules import refused

PLAYERS = ("Ann", "Ben", "Cho")
TOWARD_THE_CLOSE = ("oracle_turn", "choose_fate", "accept_offer", "ready", "roll", "make_offer")
WEIGHTS = dict.fromkeys(
    ["open_conflict", "invoke", "spend_entry", "make_offer", "veto", "ready"], 6
)
WEIGHTS |= {
    "stake_life": 30,
    "give_consent": 3,
    "roll": 3,
    "accept_offer": 4,
    "create_character": 9,
}
WEIGHTS |= {"mark_out": 0.2, "renounce": 0.2, "take_respite": 0.3, "let_go": 0.3}
STATE = TypeAdapter(State)


def play_one(table, players, order):
    """The first move that the rules allow, or None."""
    state = contents(table)[0]
    moves = [
        (p, move)
        for p in players
        for move in GAME.worth_trying(state.game_state, state.context(table.seat(p)))
    ]
    for player, move in order(moves):
        try:
            table.play(player, move)
        except Refusal:
            continue
        return move
    return None


def at_random(random):
    def order(moves):
        luck = {
            t: random.random() ** (1 / WEIGHTS.get(t, 1))
            for t in sorted({m.type for _, m in moves})
        }
        random.shuffle(moves)
        return sorted(moves, key=lambda each: -luck[each[1].type])

    return order


def toward_the_close(moves):
    for kind in TOWARD_THE_CLOSE:
        yield from (each for each in moves if each[1].type == kind)


def can_close(table):
    """Close the conflict without a ruling, then take all of that back."""
    steps = 0
    while table.state.conflict and steps < 200:
        assert play_one(table, PLAYERS, toward_the_close), table.state.conflict
        steps += 1
    closed = table.state.conflict is None
    for _ in range(steps):
        table.undo()
    return closed


def replayed(table):
    state, log = contents(table)
    replay = CampaignState.new(GAME, state.records.all())
    for entry in log:
        if not entry.undone:
            replay = replay.evolve(
                type(e).model_validate_json(e.model_dump_json()) for e in entry.events
            )
    return replay.game_state


@pytest.mark.sampled
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda v: "-".join(map(str, v.values())))
def test_random_play_keeps_the_games_promises(variant):
    seed = VARIANTS.index(variant)
    random = Random(seed)
    extras = {"written_descriptions": seed % 4 == 0, "solo": seed % 4 == 1}
    table = three_heroes(seed=seed, sides=3, **extras, **variant)
    table.listed(*["Moh/Ann", "Ila/Ben", "Tam/Cho"] * 3, "Ila/Cho")
    for step in range(130):
        before, live = table.state, contents(table)[0]
        if not before.conflict and random.random() < 0.06:
            table.next_session(*random.sample(PLAYERS, random.randint(2, 3)))
            continue
        player = random.choice(PLAYERS)
        if not live.players()[table.seat(player)].present:
            table.play(player, MarkPresent())
        if not play_one(table, [player], at_random(random)):
            continue
        after = table.state
        GAME.check(after, contents(table)[0].context(""))
        for entry in before.the_list + after.the_list:
            assert after.characters[entry.character].name
            assert not after.characters[entry.character].dead
        for id, presence in before.in_play.items():
            assert after.in_play[id].harm >= presence.harm
            assert after.in_play[id].out or not presence.out
        if step % 5 == 0:
            assert can_close(table)
            assert table.state == after
            assert STATE.validate_json(STATE.dump_json(after)) == after
            assert [getattr(table.view(player), part) for part in parts_of(GAME.view)]
        if step % 17 == 0:
            table.undo()
            assert table.state == replayed(table) == before
    assert replayed(table) == table.state


def test_the_demo_is_a_lawful_campaign_with_something_to_do():
    campaign = demo()
    state = contents(campaign)[0]
    GAME.check(state.game_state, state.context(""))
    assert state.session_state.session == 4
    assert campaign.view("Ann").prompt.waiting_for == (campaign.seat("Ann"),)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda s: s._replace(the_list=(Entry("x", "nobody", s.the_list[0].player),)),
        lambda s: s._replace(the_list=(s.the_list[0]._replace(player="nobody"),)),
        lambda s: s._replace(the_list=s.the_list * 2),
        lambda s: s.with_character(s.characters[s.the_list[0].character]._replace(dead=True)),
        lambda s: s._replace(in_play={}),
        lambda s: s._replace(conflict=s.conflict._replace(opposed=())),
        lambda s: s._replace(conflict=s.conflict._replace(exchanges=())),
        lambda s: s._replace(conflict=s.conflict._replace(throw=None)),
        lambda s: s._replace(conflict=s.conflict._replace(phase="fates")),
    ],
)
def test_a_state_that_play_could_not_reach_is_refused(table, tamper):
    state = contents(moh_beats_ila(table))[0]
    with refused("broken_invariant"):
        GAME.check(tamper(state.game_state), state.context(""))
