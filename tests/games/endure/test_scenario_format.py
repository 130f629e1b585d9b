from collections import Counter

import pytest

from inglenook.games.endure.rules.scenario.format import read_scenario, shelf
from tests.support.night import SALT_MINE
from tests.support.rules import refused


def parts(text):
    return read_scenario(text).model_dump(exclude={"text"})


def test_a_scenario_is_read_part_by_part():
    mine = read_scenario(SALT_MINE)
    assert (mine.name, mine.genre) == ("Salt mine", "city-disaster")
    assert mine.opening == "The lift has stopped. Nobody is coming."
    [gallery, shaft], [tub], [lunch] = mine.all("stage"), mine.all("trouble"), mine.all("find")
    assert (gallery.haven, gallery.one, shaft.deed, shaft.one) == (
        "the chapel",
        False,
        "Climb",
        True,
    )
    assert (tub.at, tub.traits, tub.wound) == ("The gallery", ("its weight",), "a crushed foot")
    assert (lunch.at, lunch.item, lunch.rest) == ("The gallery", "a miner’s lunch", True)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("## ", "").replace("# ", ""),
        lambda text: text.replace("## The way out", "**WAY OUT:**").replace(" | ", "\t|"),
        lambda text: text.replace("\n1 |", "\n- Stage 1 |").replace("\n2 |", "\n* shaft |"),
        lambda text: text.replace("\nThe props", "\n2. The props").replace("(rest)", "(Rest)"),
        lambda text: text.replace("## Genre\n", "Genre: ").replace("## Opening\n", "**Opening:** "),
        lambda text: text.replace(" | ", "\t").replace("\nThe props", "\n2.\tThe props"),
        lambda text: text.replace("## Finds", "## Finds\n| Stage | Find |\n|---|:--|").replace(
            "The gallery | a miner’s lunch (rest)", "| 1 | a miner’s lunch (rest) |"
        ),
    ],
)
def test_it_may_be_typed_in_other_ways(retyped):
    assert parts(retyped(SALT_MINE)) == parts(SALT_MINE)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("1 | A tub", "3 | A tub", "Line 30: “3” is not on the way out"),
        ("| Carry Ned", "", "Line 36: write this as: the stage | their name"),
        ("The shaft | A", "the Gallery | A", "Line 22: give each stage a name of its own"),
        ("City disaster", "Western", "Line 5: the genre is desert island"),
        ("## Finds", "## Loot", "Line 32: “## Loot” is not a heading that scenarios have"),
        ("## Opening", "## Ties", "needs something under “Opening”"),
        ("The props groan.", "\n".join("abcdefg"), "Line 33: “Getting worse” has room for 8"),
        ("The props groan.", "The props groan.\nThe props groan.", "Line 27: this repeats line 26"),
        ("a cut hand", "a cut hand" * 20_000, "at most 100,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_by_its_line(right, wrong, cause):
    with refused("malformed_scenario", cause):
        read_scenario(SALT_MINE.replace(right, wrong))


def test_two_for_each_genre_come_with_the_game_and_each_is_whole():
    assert set(Counter(each.genre for each in shelf().values()).items()) == {
        (genre, 2)
        for genre in ("city-disaster", "deep-space", "desert-island", "winter-wilderness")
    }
    for scenario in shelf().values():
        stages = {stage.name for stage in scenario.all("stage")}
        assert 3 <= len(stages) <= 5
        assert 4 <= len(scenario.all("step")) <= 6
        assert len(scenario.all("person")) == 10
        assert {card.at for card in scenario.all("trouble")} == stages
        assert {card.at for card in scenario.all("find")} == stages
        assert {card.goal for card in scenario.all("choice")} == {g.name for g in scenario.goals}
        assert {len(card.traits) for card in scenario.all("stranger")} == {2}
