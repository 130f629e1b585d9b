from random import Random
from statistics import mean, stdev

import pytest

from inglenook.lab.tally import Tally, Totals


def estimate(campaigns, share=False):
    totals = Totals()
    for amounts in campaigns:
        tally = Tally()
        for amount in amounts:
            tally.add("won", amount)
        totals.add(tally)
    return totals.sums["won", None].estimate(share)


def test_campaigns_of_one_observation_get_the_textbook_interval():
    amounts = [12, 15, 11, 19, 14, 13, 17, 16, 10, 18]
    margin = 2.262 * stdev(amounts) / 10**0.5
    found = estimate([amount] for amount in amounts)
    assert found[:3] == pytest.approx([mean(amounts) + m for m in (0, -margin, margin)], abs=0.002)


def test_sessions_that_only_repeat_their_campaign_add_no_confidence():
    amounts = [12, 15, 11, 19, 14, 13]
    once, often = (estimate([amount] * times for amount in amounts) for times in (1, 50))
    assert often[:3] == pytest.approx(once[:3])
    assert (often.observations, often.campaigns) == (300, 6)


def test_intervals_cover_the_truth_19_times_in_20_when_campaigns_differ():
    random = Random(1)

    def campaign():
        luck = random.uniform(0.1, 0.9)
        return [random.random() < luck for _ in range(random.randint(5, 15))]

    found = [estimate(campaign() for _ in range(25)) for _ in range(600)]
    assert mean(each.low <= 0.5 <= each.high for each in found) == pytest.approx(0.95, abs=0.025)


def test_what_never_happened_is_not_ruled_out():
    assert estimate([[False] * 10] * 6, share=True)[:3] == (0, 0, 0.05)


def test_too_few_campaigns_give_no_interval():
    assert estimate([[1], [2]])[:3] == (1.5, None, None)
