import pytest

from inglenook import Refusal
from inglenook.campaign.view.hand import Hand
from inglenook.core.view import parts_of
from inglenook.games import endure
from inglenook.table.library import contents
from tests.support.endure import Table
from tests.support.moves import Screen
from tests.support.rules import refused


def hidden_table(**settings):
    """Hal hosts, and is no GM."""
    table = Table(("Hal", "Gwen", "Ann"), **settings)
    return table, table.survivor("Ann", "Mara", items=["a torch"])


def answer(table, player, command):
    try:
        table.play(player, command)
    except Refusal as refusal:
        return refusal.code, refusal.message
    table.undo()
    return "allowed"


def all_that_is_known(table, player, test):
    probes = [endure.SetStakes(test=test, target=target) for target in (None, *range(12))]
    probes += [endure.RevealTarget(test=test), endure.WithdrawTest(test=test)]
    return (
        {part: getattr(table.view(player), part) for part in parts_of(endure.GAME.view)},
        table.legal_actions(player),
        [answer(table, player, probe) for probe in probes],
        table.journal(player),
    )


def story(player, first, second, hide_one):
    table, mara = hidden_table() if hide_one else hidden_table(targets="secret")
    test = table.call(mara, first, secret=hide_one)
    yield all_that_is_known(table, player, test)
    table.play("Gwen", endure.SetStakes(test=test, target=second, obstacles=["mud"]))
    yield all_that_is_known(table, player, test)
    assert not table.roll(test, 3, 2, spend={"Endurance": 2}).success
    yield all_that_is_known(table, player, test)


@pytest.mark.parametrize("hide_one", [False, True])
@pytest.mark.parametrize("player", ["Ann", "Hal"])
def test_neither_a_player_nor_a_host_can_tell_two_secret_targets_apart(player, hide_one):
    assert list(story(player, 5, 5, hide_one)) == list(story(player, 7, 11, hide_one))


def test_a_gm_can_tell_them_apart():
    for one, other in zip(story("Gwen", 5, 5, True), story("Gwen", 7, 11, True), strict=True):
        assert one[0] != other[0]
        assert one[-1] != other[-1]


def test_players_see_their_chances_against_each_preset():
    table, mara = hidden_table(targets="secret")
    card = table.card(table.call(mara, 11), "Ann")
    assert card.test.target is None
    assert card.odds.chances(0, 4) == pytest.approx(
        {"if easy (4)": 1, "if medium (6)": 4 / 6, "if difficult (8)": 2 / 6}
    )


def test_revealing_a_target_asks_first_while_someone_has_still_to_roll_against_it():
    table, mara = hidden_table(targets="secret")
    teo = table.survivor("Hal", "Teo")

    def question():
        return next(m.confirm for m in Screen(table, "Gwen").moves if m.group == "after")

    table.roll(table.play("Gwen", endure.CallTest(survivors=[mara, teo])))
    assert question() == "Teo will see it too, before rolling. Reveal it?"
    table.roll(table.view("Gwen").tests[0].id)
    assert question() == ""


def test_the_gm_may_reveal_a_target_before_or_after_the_roll():
    table, mara = hidden_table(targets="secret")
    early, late = table.call(mara, 11), table.call(mara, 13)
    table.play("Gwen", endure.RevealTarget(test=early))
    assert (table.seen(early, "Ann").target, table.seen(late, "Ann").target) == (11, None)
    assert table.roll(late).target is None
    table.play("Gwen", endure.RevealTarget(test=late))
    assert table.view("Ann").outcomes[0].target == 13


def test_opening_the_setting_reveals_no_target_already_set():
    table, mara = hidden_table(targets="secret")
    test = table.call(mara, 11)
    table.play("Hal", endure.ChangeSettings(targets="open"))
    assert table.seen(test, "Hal").target is None


def test_with_secret_targets_players_ask_and_the_gm_enters():
    table, mara = hidden_table(targets="secret")
    test = table.play("Ann", endure.AskForTest(survivor=mara))
    for command in (
        endure.CallTest(survivors=[mara]),
        endure.SetStakes(test=test, target=4),
        endure.Rest(survivors=[mara], kind="Water"),
    ):
        with refused("gm_decides"):
            table.play("Ann", command)
    table.play("Gwen", endure.SetStakes(test=test, target=4))
    assert table.seen(test, "Ann").secret


def test_a_static_target_cannot_be_hidden():
    table = Table(targets="static")
    with refused("static_target"):
        table.call(table.survivor("Ann", "Mara"), secret=True)


def test_the_target_revealed_is_that_of_the_roll_meant(table, mara):
    first, second = table.call(mara, 7, secret=True), table.call(mara, 9, secret=True)
    table.roll(first, 1)
    table.roll(second, 1)
    table.play("Gwen", endure.RevealTarget(test=first))
    assert table.journal("Ann")[-1].endswith("revealed: 7.")
    assert [outcome.target for outcome in table.view("Ann").outcomes] == [None, 7]


def test_an_open_target_is_in_everyones_journal(table, mara):
    table.call(mara, 7)
    assert table.journal("Ben")[-1].endswith("Target 7.")


def test_a_calls_targets_are_revealed_together_and_no_others(table, mara, teo):
    rolled = table.play("Gwen", endure.CallTest(everybody=True, target=7, secret=True))
    table.call(teo, 9, secret=True)
    table.roll(rolled)
    table.play("Gwen", endure.RevealTarget(test=rolled, together=True))
    view = table.view("Ann")
    assert [each.target for each in view.outcomes + view.tests] == [7, 7, None]


@pytest.mark.parametrize("targets", ["open", "secret"])
def test_a_gms_moves_are_the_same_on_a_card_that_everyone_sees(targets):
    table, mara = hidden_table(targets=targets)
    table.roll(table.call(mara, 11, secret=True))
    table.call(mara, 11, secret=True)
    table.play("Hal", endure.AskForTest(survivor=table.survivor("Hal", "Teo")))
    state, gwen = contents(table)[0], table.seat("Gwen")
    own = state.context(gwen)._replace(spoken_for=(gwen,))
    private, public = (Hand(state, own._replace(public=p)).present() for p in (False, True))
    assert {"call", "stakes"} <= {move.group for move in public}
    assert {move.id for move in public} <= {move.id for move in private}
