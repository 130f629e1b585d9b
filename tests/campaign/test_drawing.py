from dataclasses import replace

import pytest

from inglenook import Campaign
from inglenook.campaign.world.drawing import AskOracle, Draw
from inglenook.campaign.world.oracle_tables import (
    AddTables,
    RemoveTables,
    SetMood,
    SetOwnShare,
    SwitchTables,
    WriteTable,
    edition_of,
    table_of,
    tables_of,
)
from inglenook.campaign.world.returning import OWN_PAST
from inglenook.core import limits
from inglenook.core.game import Returning
from inglenook.games import endure, persistent_fantasy
from inglenook.games.endure.rules.packs import SHIPPED
from inglenook.oracle.shipped import THEMES, shipped_tables
from inglenook.oracle.tables import without_roles
from inglenook.table.library import contents
from tests.support.oracle import read
from tests.support.rules import refused

BARE = replace(endure.GAME, tables=lambda state: ())


def evening(game=None, past=()):
    """Ann hosts. By default the game is one that starts with the shipped oracle on."""
    game = game or replace(BARE, sword_and_sorcery=True, returning=lambda *_: past)
    table = Campaign(game, ["Ann", "Ben"], gms=["Ann"], seed=3)
    table.start_session()
    return table


def draw(table, /, **fields):
    table.play("Ben", Draw(**fields))
    return contents(table)[1][-1].events[0].results


def test_the_opening_draw_is_one_of_each_theme_with_characters_ready_to_play():
    table = evening()
    results = draw(table)
    assert sorted(result.table.lower() for result in results) == sorted(THEMES)
    suggested = [someone for result in results for someone in result.suggestions]
    assert len({someone.name for someone in suggested}) == len(suggested) >= 8
    assert all(len(set(someone.traits)) == 3 for someone in suggested)
    assert len({someone.values for someone in suggested}) > 3
    assert {sum(someone.values) for someone in suggested} == {9}
    assert table.journal("Ann")[-1] == f"The oracle says: {results[-1].text}"


@pytest.mark.parametrize("mood", ["grim", "wondrous"])
def test_a_mood_gives_the_oracle_its_voice_and_leaves_an_edited_table_alone(mood):
    table = evening()
    table.play("Ben", WriteTable(table="things", name="Things", text="Our own lamp"))
    table.play("Ben", SetMood(mood=mood))
    rows = {without_roles(row) for each in shipped_tables(mood).values() for row in each.rows}
    assert {result.text for result in draw(table)} - rows == {"Our own lamp"}


def test_a_suggested_characters_traits_fit_the_role_and_tie_them_to_the_others():
    table = evening()
    text = "A siege. | play: captain (Holds the wall); spy"
    siege = table.play("Ben", WriteTable(name="Sieges", text=text))
    (result,) = draw(table, table=siege)
    assert result.text == "A siege."
    captain, spy = result.suggestions
    assert (captain.role, captain.traits[:2]) == ("captain", ("Holds the wall", "Captain"))
    assert (spy.role, spy.traits[0]) == ("spy", "Spy")
    assert spy.name in captain.traits[2]
    assert captain.name in spy.traits[1]


def test_nothing_repeats_in_a_session_and_only_so_much_is_kept():
    table = evening()
    assert len({result.text for _ in range(10) for result in draw(table, count=20)}) == 200
    for _ in range(3):
        draw(table, count=20)
    assert len(contents(table)[0].session_state.draws) == limits.RESULTS_KEPT


@pytest.mark.sweep
@pytest.mark.parametrize(("percent", "expected"), [(None, 100), (0, 0), (50, 200)])
def test_the_campaigns_own_past_comes_back_in_its_share_of_results(percent, expected):
    table = evening(past=[Returning(f"Old friend {n}", (f"c{n}",)) for n in range(400)])
    if percent is not None:
        table.play("Ben", SetOwnShare(percent=percent))
    results = [result for _ in range(20) for result in draw(table, count=20)]
    assert sum(r.table == OWN_PAST for r in results) == pytest.approx(expected, rel=0.25)


def test_someone_returns_once_a_session_and_the_line_is_about_them():
    table = evening(past=[Returning("Moh", ("moh",))])
    table.play("Ben", SetOwnShare(percent=100))
    assert [result.characters for result in draw(table)] == [("moh",), (), (), ()]
    assert contents(table)[1][-1].lines[0].about == ("moh",)
    assert not any(result.characters for result in draw(table))


def test_a_game_of_another_genre_gets_sword_and_sorcery_only_by_asking():
    table = evening(BARE)
    with refused("no_tables"):
        draw(table)
    assert draw(table, table="things")[0].table == "Things"
    table.play("Ben", SwitchTables(tables=["places"], on=True))
    assert {result.table for result in draw(table)} == {"Places"}


def test_two_pastes_keep_to_their_own_tables():
    table = evening(BARE)
    for beast in ("owl", "eel"):
        table.play("Ben", AddTables(tables=read(f";main\n1,an [beast]\n;beast\n1,{beast}").tables))
    assert {result.text for result in draw(table)} == {"an owl", "an eel"}


def test_an_edit_that_missed_another_is_refused():
    table = evening()
    edition = edition_of(table_of(contents(table)[0], "names"))
    table.play("Ann", WriteTable(table="names", name="Names", text="Oda", edition=edition))
    with refused("table_changed"):
        table.play("Ben", WriteTable(table="names", name="Names", text="Bram", edition=edition))


def test_an_edit_cannot_make_a_table_endless():
    with refused("runaway_table", "endless recursion"):
        evening().play("Ben", WriteTable(table="names", name="Names", text="[Names] the Younger"))


def test_only_whoever_runs_the_table_removes_one_and_never_a_shipped_one():
    table = evening()
    hats = table.play("Ben", WriteTable(name="Hats", text="Tall"))
    with refused("not_running_table"):
        table.play("Ben", RemoveTables(tables=[hats]))
    with refused("shipped_table"):
        table.play("Ann", RemoveTables(tables=["people"]))
    table.play("Ann", RemoveTables(tables=[hats]))
    with refused("no_such_table"):
        draw(table, table=hats)


def fantasy_evening():
    return Campaign(persistent_fantasy.GAME, ["Ann", "Ben"], seed=3)


def test_a_draw_made_while_people_gather_lasts_through_the_session():
    table = fantasy_evening()
    results = draw(table)
    table.start_session()
    assert contents(table)[0].session_state.draws == results
    table.end_session()
    assert contents(table)[0].session_state.draws == ()


@pytest.mark.parametrize("rows", ["Spy", "Bold\nbold\nBOLD ", f"Bold\n{'Long ' * 50}"])
def test_every_suggestion_can_be_played_however_short_the_names_and_traits(rows):
    table = fantasy_evening()
    table.start_session()
    for id in ("names", "traits"):
        table.play("Ann", WriteTable(table=id, name=id.title(), text=rows))
    siege = table.play("Ann", WriteTable(name="Sieges", text="A siege. | play: spy; cook (bold)"))
    suggested = [one for result in draw(table, table=siege, count=3) for one in result.suggestions]
    assert len({someone.name.casefold() for someone in suggested}) == 6
    for someone in suggested:
        traits = [
            {"name": n, "value": v} for n, v in zip(someone.traits, someone.values, strict=True)
        ]
        made = persistent_fantasy.CreateCharacter(name=someone.name, traits=traits)
        assert table.play("Ben", made)
        table.undo()


@pytest.mark.parametrize("genre", SHIPPED)
def test_endure_draws_from_its_genre_which_has_a_hundred_entries_of_its_own(genre):
    table = evening(endure.GAME)
    table.play("Ann", endure.ChangeSettings(pack=genre))
    themes = ["Finds", "Hazards", "Strangers", "Turns for the worse"]
    assert sorted(result.table for result in draw(table)) == themes
    drawn = {result.text for _ in range(5) for result in draw(table, count=20)}
    others = (t for id, t in tables_of(contents(table)[0]).items() if not id.startswith(genre))
    assert len(drawn - {row for other in others for row in other.rows}) == 100


def test_a_pack_of_ones_own_is_drawn_from_too():
    table = evening(endure.GAME)
    table.play("Ann", endure.LoadPack(text="# Mine\n## Items\na pick\n## Obstacles\nfiredamp"))
    assert {result.text for result in draw(table, count=2)} == {"a pick", "firedamp"}


@pytest.mark.parametrize(("likelihood", "yeses"), [("very_unlikely", 40), ("likely", 280)])
def test_a_yes_is_as_likely_as_was_said(likelihood, yeses):
    table = fantasy_evening()
    for _ in range(400):
        table.play("Ben", AskOracle(question="Is it guarded", likelihood=likelihood))
    answers = [entry.events[0].answer for entry in contents(table)[1]]
    assert sum(answer.yes for answer in answers) == pytest.approx(yeses, abs=25)
    assert all(answer.words.startswith("Yes") == answer.yes for answer in answers)
    assert table.journal("Ann")[-1] == f"The oracle says: Is it guarded? {answers[-1].words}"
    with refused("roll_stands"):
        table.undo("Ben")
