"""Changing the settings, and what a host is asked of them on starting a campaign."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.game import Answer, Question
from inglenook.core.moves import draft
from inglenook.core.settings import changes_to
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.upgrades import Upgraded
from inglenook.oracle.shipped import MOODS, Mood

if TYPE_CHECKING:
    Changes = Settings
else:
    Changes = changes_to(Settings)


class SettingsChanged(Upgraded):
    type: Literal["settings_changed"] = "settings_changed"
    settings: Settings

    def evolve(self, state: State) -> State:
        return state._replace(settings=self.settings)

    def tell(self, state: State, players: Players) -> Iterator[Line]:
        yield from self.settings.told(state.settings)


class ChangeSettings(Changes, Command[State]):
    """Change the campaign's settings, from the next conflict on. What is left out stays."""

    type: Literal["change_settings"] = "change_settings"

    def decide(self, state: State, context: Context) -> Iterator[Event[State]]:
        context.must_run_table()
        settings = state.settings.changed(dict(self))
        if settings != state.settings:
            yield SettingsChanged(settings=settings)


_PRESETS = Question(
    "preset",
    "How will you play?",
    {
        "campaign": Answer(
            "A campaign",
            why="The rules as written, for a group that meets again. Past losers return.",
        ),
        "one_shot": Answer(
            "A one-shot",
            lambda host: [draft(ChangeSettings, death="may_die", together=True, veto_harm="half")],
            "Allies roll together, a veto costs half, and a life may be staked.",
        ),
        "solo": Answer(
            "Solo",
            lambda host: [
                draft(ChangeSettings, solo=True, casting_quota="half_up"),
                {"type": "set_roles", "seat": host, "gm": False},
                {"type": "start_session", "present": [host]},
            ],
            "The oracle plays your opponents, and your characters can return.",
        ),
    },
)


def _in_mood(mood: Mood) -> Answer:
    why = f"It says things like “{MOODS[mood]}”"
    return Answer(mood.title(), lambda host: [{"type": "set_mood", "mood": mood}], why)


def questions() -> Iterator[Question]:
    me = Answer("Yes, I am the GM", lambda host: [{"type": "set_roles", "seat": host, "gm": True}])
    yield Question("gm", "Is there a GM?", {"nobody": Answer("No, we all play"), "me": me})
    yield _PRESETS
    yield Question("mood", "What is the oracle’s mood?", {mood: _in_mood(mood) for mood in MOODS})
