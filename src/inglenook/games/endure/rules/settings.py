"""Changing the settings, and those that a host is offered on starting a campaign."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.game import Answer, Question
from inglenook.core.moves import draft
from inglenook.core.settings import changes_to
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.games.endure.rules.packs import SHIPPED, pack_called, shipped
from inglenook.games.endure.rules.state import State

if TYPE_CHECKING:
    Changes = Settings
else:
    Changes = changes_to(Settings)


class SettingsChanged(Event[State]):
    type: Literal["settings_changed"] = "settings_changed"
    settings: Settings

    def evolve(self, state: State) -> State:
        return state._replace(settings=self.settings)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield from self.settings.told(state.settings)
        if self.settings.pack != state.settings.pack:
            yield Line(
                text=f"From now on the pack is “{pack_called(state, self.settings.pack).name}”."
            )


class ChangeSettings(Changes, Command[State]):
    """Change the settings given and keep the rest. Sheets and open tests' targets stay."""

    type: Literal["change_settings"] = "change_settings"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        settings = state.settings.changed(dict(self))
        pack_called(state, settings.pack)
        if settings != state.settings:
            yield SettingsChanged(settings=settings)


_ONE_NIGHT = {"starting_endurance": 20, "disaster": True}


def _starting(host: str, gm: bool, **settings: object) -> Iterator[Mapping[str, object]]:
    yield draft(ChangeSettings, **settings)
    yield {"type": "set_roles", "seat": host, "gm": gm}
    yield {"type": "start_session", "present": [host]}


_PRESETS = Question(
    "preset",
    "How will you play?",
    {
        "campaign": Answer(
            "A campaign",
            why="The rules as written. Meals, sleep and goals win Endurance back.",
        ),
        "one_shot": Answer(
            "A one-shot",
            lambda host: [draft(ChangeSettings, **_ONE_NIGHT)],
            "Start with 20 Endurance, not 40, so that it can run out in one night.",
        ),
        "solo": Answer(
            "Solo",
            lambda host: [
                *_starting(host, gm=False, solo=True, and_but=True, disaster=True),
                {"type": "set_scene"},
            ],
            "The oracle sets the stakes, and the dice add complications and benefits.",
        ),
        "disaster": Answer(
            "Tonight’s disaster",
            lambda host: _starting(host, gm=True, **_ONE_NIGHT),
            "You are the GM, with nothing to prepare. In two hours, the story has an ending.",
            featured=True,
        ),
        "disaster_with_no_gm": Answer(
            "A disaster with no GM",
            lambda host: _starting(host, gm=False, solo=True, **_ONE_NIGHT),
            "The scenario runs the night, for you alone or with friends.",
            featured=True,
        ),
    },
)


def _genre(id: str) -> Answer:
    return Answer(shipped(id).name, lambda host: [draft(ChangeSettings, pack=id)])


def questions() -> Iterator[Question]:
    genres = {id: _genre(id) for id in SHIPPED}
    yield Question("genre", "What has gone wrong, and where?", genres)
    yield _PRESETS
