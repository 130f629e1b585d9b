import pytest

from inglenook import Campaign
from inglenook.campaign.world.drawing import Draw
from inglenook.campaign.world.oracle_tables import WriteTable
from inglenook.campaign.world.redrawing import (
    DrawAgain,
    DrawPrivately,
    PutAwayDraw,
    ShowResults,
    StrikeResult,
    private_results,
)
from inglenook.core import limits
from inglenook.games import endure, persistent_fantasy
from inglenook.table.library import contents
from tests.support.rules import refused


@pytest.fixture(params=[endure.GAME, persistent_fantasy.GAME], ids=lambda game: game.id)
def table(request):
    table = Campaign(request.param, ["Gwen", "Gus", "Ben"], gms=["Gwen", "Gus"], seed=3)
    table.start_session()
    return table


def tonight(table):
    return contents(table)[0].session_state


def held(table, player="Gwen"):
    state = contents(table)[0]
    return private_results(state, state.context(table.seat(player)))


def test_a_result_drawn_again_keeps_its_place_and_its_table(table):
    table.play("Ben", Draw())
    before = tonight(table).omens
    table.play("Ben", DrawAgain(result=before[1].id))
    first, new, *rest = tonight(table).omens
    assert (first, *rest) == (before[0], *before[2:])
    assert new.table == before[1].table
    assert new.text != before[1].text
    assert tonight(table).draws == tonight(table).omens
    with refused("no_such_result"):
        table.play("Gus", DrawAgain(result=before[1].id))
    table.undo()
    assert tonight(table).omens == before


def test_what_was_struck_out_or_drawn_again_is_not_dealt_while_a_fresh_row_remains(table):
    rows = [f"Row {number}" for number in range(12)]
    table.play("Ben", Draw(table=table.play("Ben", WriteTable(name="Rows", text="\n".join(rows)))))
    seen = [tonight(table).omens[0].text]
    for _ in rows[1:]:
        table.play("Ben", DrawAgain(result=tonight(table).omens[0].id))
        seen += [each.text for each in tonight(table).omens]
    assert sorted(seen) == sorted(rows)


def test_striking_a_result_brings_no_older_one_back_to_the_stage(table):
    table.play("Ben", Draw())
    table.play("Ben", Draw())
    *kept, struck = tonight(table).omens
    table.play("Ben", StrikeResult(result=struck.id))
    assert list(tonight(table).omens) == kept
    assert struck not in tonight(table).draws


def test_a_draw_that_is_put_away_leaves_the_stage_and_stays_under_oracle(table):
    table.play("Ben", Draw())
    table.play("Ben", PutAwayDraw())
    table.play("Ben", Draw(count=1))
    assert (len(tonight(table).omens), len(tonight(table).draws)) == (1, 5)
    table.end_session()
    assert tonight(table).omens == ()


def test_a_private_draw_leaves_no_trace_until_it_is_shown(table):
    log = contents(table)[1]
    table.play("Gwen", DrawPrivately())
    table.play("Gwen", DrawAgain(result=held(table)[0].id))
    table.play("Gwen", StrikeResult(result=held(table)[0].id))
    shown, *others = held(table)
    assert len(others) == 2
    assert held(table, "Gus") == []
    assert contents(table)[1] == log
    for command in (DrawAgain(result=shown.id), ShowResults(results=[shown.id])):
        with refused("no_such_result"):
            table.play("Gus", command)
    table.play("Gwen", ShowResults(results=[shown.id]))
    assert tonight(table).omens == (shown,)
    assert held(table) == others


def test_only_a_gm_draws_in_private_and_holds_only_so_much(table):
    with refused("not_gm"):
        table.play("Ben", DrawPrivately())
    for _ in range(limits.PRIVATE_RESULTS // 20):
        table.play("Gwen", DrawPrivately(count=20))
    with refused("too_many_results"):
        table.play("Gwen", DrawPrivately(count=1))
