"""Measuring a real campaign, so that the bots can play as its table does.

Each finished session is one sample, as each campaign is in a study.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from inglenook.campaign.sessions import SessionEnded, SessionStarted
from inglenook.campaign.state import CampaignState
from inglenook.core.events import Event
from inglenook.core.files import trying_to
from inglenook.core.refusal import Refusal
from inglenook.lab import planning, results, running
from inglenook.lab.game_lab import Changes, GameLab, Study
from inglenook.lab.tally import FEWEST_SAMPLES, Estimate, Tally, Totals
from inglenook.store.protocol import CampaignStore
from inglenook.table.library import Campaign, contents

AS_NOW = "Your settings now"


@dataclass(frozen=True)
class Tuning:
    """What a campaign's finished sessions show. No secret goes into it."""

    game: str
    sessions: int
    measured: dict[str, Estimate]
    """With 95% intervals, which are None where fewer than five sessions saw the thing."""
    settings: dict[str, object]
    """The campaign's own, where they are not the defaults."""
    assumptions: dict[str, object]
    """For the bots: whatever was measured well enough to have an interval."""

    @property
    def shortfall(self) -> str:
        """Why there is too little play to go by, or "" if there is enough."""
        if self.sessions >= FEWEST_SAMPLES:
            return ""
        return (
            f"There is too little play to go by. It takes {FEWEST_SAMPLES} finished sessions, "
            f"and this campaign has {self.sessions or 'none'}."
        )

    def forecast(
        self, *, campaigns: int = 60, sessions: int = 20, seed: int = 1, **changes: object
    ) -> dict[str, Estimate]:
        """What bots who play like this table find, with these settings or assumptions changed.

        Raises `Refusal` if there is too little play.
        """
        lab = planning.lab_named(self.game)
        study = Study("forecast", "", {"": changes}, tuple(lab.measures))
        experiment, size = tuned(self, study), planning.Size(campaigns, sessions, seed)
        planning.check_size([experiment], size)
        totals = running.play_all(planning.distinct_setups([experiment]), size, workers=1)
        figures = results.finding(experiment, totals).figures
        return {each.name: each.variants[""][None] for each in figures if not each.measure.axis}


def tune(campaign: Campaign[Any, Any] | str | PathLike[str], database: str | None = None) -> Tuning:
    """Measure a `Campaign`, an export's file or, in a `database`, the one of this id or name."""
    if isinstance(campaign, Campaign):
        state, log = contents(campaign)
        return measure(state, (entry.events for entry in log if not entry.undone))
    # These load SQLAlchemy.
    from inglenook.store.campaigns import Store
    from inglenook.table.importing import read_export

    if database is not None:
        with closing(Store(database, "read", create=False)) as store:
            return _stored(store, store.id_of(str(campaign)))
    with trying_to(f"read {campaign}", "bad_file"), Path(campaign).open("rb") as file:
        state, entries = read_export(file)
        return measure(state, (entry.events for entry in entries if not entry.undone))


def tuned(tuning: Tuning, study: Study) -> planning.Experiment:
    """The study, at this campaign's table. What the study itself sets comes first."""
    if tuning.shortfall:
        raise Refusal("too_little_play", tuning.shortfall)
    given = {**tuning.settings, **tuning.assumptions, **study.given}
    return planning.experiment_for(planning.lab_named(tuning.game), replace(study, given=given))


def what_ifs(tuning: Tuning) -> planning.Experiment:
    """The campaign as it is, beside each of its game's usual changes that it could make."""
    lab = planning.lab_named(tuning.game)
    now, _ = lab.set_up(tuning.settings)
    variants: dict[str, Changes] = {AS_NOW: {}}
    for label, changes in lab.tuner.what_ifs.items():
        try:
            if lab.set_up({**tuning.settings, **changes})[0] != now:
                variants[label] = changes
        except Refusal:
            continue
    question = "What does a changed setting do, for bots with your table’s habits?"
    return tuned(tuning, Study("what_if", question, variants, lab.tuner.forecasts))


def _stored(store: CampaignStore, campaign: str) -> Tuning:
    with store.reading(campaign) as stored:
        actions = stored.log.actions(range(1, stored.log.length() + 1))
        state = CampaignState.new(stored.game, ()).with_records(stored.records(since=0))
        return measure(state, (events for _, events in actions))


def measure(state: CampaignState, actions: Iterable[Sequence[Event[Any]]]) -> Tuning:
    """Of `state`, only the game and the records count."""
    lab = planning.lab_named(state.game.id)
    replay = _Replay(CampaignState.new(state.game, ())._replace(records=state.records), lab)
    totals, sessions = Totals(), 0
    for tally in replay.sessions(actions):
        sessions += 1
        totals.add(tally)

    measured, assumptions = {}, {}
    for name, habit in lab.tuner.habits.items():
        sums = totals.sums.get((name, None))
        if sums and sums.n:
            measured[name] = sums.estimate(share=habit.measure.share or not sums.x)
        if sums and sums.campaigns >= FEWEST_SAMPLES and name in lab.assumptions.model_fields:
            if sums.n:
                assumptions[name] = _allowed(lab, name, habit.scale * sums.x / sums.n)
            elif habit.if_never:
                assumptions[name] = habit.if_never
    if sessions >= FEWEST_SAMPLES and "players" in lab.assumptions.model_fields:
        assumptions["players"] = _allowed(lab, "players", replay.besides_the_gm())

    now, usual = replay.state.game_state.settings, state.game.initial_state.settings
    changed = (n for n in lab.variables if getattr(now, n, None) != getattr(usual, n, None))
    settings = {name: getattr(now, name) for name in changed}
    return Tuning(state.game.id, sessions, measured, settings, dict(assumptions))


def _allowed(lab: GameLab[Any, Any], name: str, value: float) -> float:
    """The nearest that an assumption can be."""
    schema = lab.assumptions.model_json_schema()["properties"][name]
    schema = schema.get("anyOf", [schema])[0]
    value = round(value) if schema["type"] == "integer" else round(value, 2)
    return min(max(value, schema["minimum"]), schema["maximum"])


class _Replay:
    def __init__(self, state: CampaignState, lab: GameLab[Any, Any]) -> None:
        self.state = state
        seats = state.players().values()
        self._seated = {seat.id for seat in seats if not seat.retired}
        self._players = {seat.id for seat in seats if not seat.gm} or self._seated
        self._observe = lab.tuner.observer(self._players)

    def sessions(self, actions: Iterable[Sequence[Event[Any]]]) -> Iterator[Tally]:
        """Those that ended, less any in which no player did anything."""
        tally = Tally()
        for event in (event for events in actions for event in events):
            session_state = self.state.session_state
            if isinstance(event, SessionStarted):
                tally = Tally()
            elif session_state.in_session:
                self._observe(self.state, event, tally)
            if isinstance(event, SessionEnded) and session_state.attended:
                came = (session_state.attended | session_state.present) & self._players
                # A first night does not count, since nobody can miss it.
                expected = self._regulars() & self._players
                tally.add("present", len(came))
                tally.add("attendance", len(came & expected), per=len(expected))
                yield tally
            self.state = self.state.evolve([event])

    def besides_the_gm(self) -> int:
        """The bots always have a GM, for whom a table without one gives up a player."""
        regulars = self._regulars()
        return min(len(regulars & self._players), len(regulars) - 1)

    def _regulars(self) -> set[str]:
        session_state = self.state.session_state
        return (session_state.last_played.keys() & self._seated) - session_state.away
