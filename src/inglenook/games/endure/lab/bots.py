"""Three simulated survivors and their GM."""

from itertools import accumulate
from math import prod

from inglenook.core.refusal import Refusal
from inglenook.games.endure import limits
from inglenook.games.endure.lab.assumptions import SURVIVORS, Assumptions, situations
from inglenook.games.endure.lab.survivor import Bot
from inglenook.games.endure.lab.yardstick import table_shape
from inglenook.games.endure.rules.game import GAME
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.games.endure.rules.state import State
from inglenook.lab.bot_table import BotTable
from inglenook.lab.game_lab import campaigns_in
from inglenook.lab.tally import Tally

STYLES = {
    "miser": "Never spends.",
    "thrifty": "Buys points only while they add 10% each to the chance, and demands up to 20% as "
    "Endurance runs out.",
    "steady": "Spends the least that gives two chances in three, or nothing if that is too dear.",
    "bold": "Buys certainty, or spends everything trying.",
    "best": "The yardstick: passes the most tests possible, by dynamic programming. It knows when "
    "rests come and when the campaign ends.",
}

_UNPLANNED = ("spending", "attendance", "broken_goals", "twists_carry")


def weigh(settings: Settings, assumed: Assumptions, sessions: int) -> int:
    if assumed.skill > settings.starting_endurance:
        most = settings.starting_endurance
        raise Refusal("bad_setting", f"skill can be 0 to starting_endurance, which is {most}.")
    if assumed.style == "best":
        if not assumed.rest_every:
            raise Refusal("bad_setting", "The best style plans for rests: set rest_every above 0.")
        for name in _UNPLANNED:
            if getattr(assumed, name) != getattr(Assumptions(), name):
                raise Refusal("bad_setting", f"The best style cannot plan for {name}. Leave it.")
        planned = 1 if assumed.one_shot else sessions
        if (states := prod(table_shape(settings, assumed, planned))) > limits.YARDSTICK_STATES:
            raise Refusal(
                "study_too_large",
                f"The best style would plan for {states:,} states, and the most is "
                f"{limits.YARDSTICK_STATES:,}. Ask for fewer sessions, tests or points.",
            )
    return SURVIVORS * assumed.tests * sessions


def play_campaign(settings: Settings, assumed: Assumptions, sessions: int, seed: int) -> Tally:
    tally = Tally()
    for length, own_seed in campaigns_in(sessions, seed, assumed.one_shot):
        table = BotTable(GAME, SURVIVORS, own_seed)
        table.change_settings(dict(settings))
        play_at(table, assumed, length, tally)
    return tally


def play_at(table: BotTable[State], assumed: Assumptions, sessions: int, tally: Tally) -> None:
    bots = [Bot(table, seat, assumed, sessions, tally) for seat in table.players]
    kinds, weights = situations(table.state.settings, assumed)
    running = list(accumulate(weights))
    for _ in range(sessions):
        present: list[Bot] = []
        while not present:
            present = [bot for bot in bots if 100 * table.calendar.random() < assumed.attendance]
        table.start_session([bot.seat for bot in present])
        for bot in present:
            for situation in table.story.choices(kinds, cum_weights=running, k=assumed.tests):
                bot.face(situation)
        table.end_session()
