"""Changing the settings."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.settings import changes_to
from inglenook.games.persistent_fantasy.rules.house_rules import Settings
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.games.persistent_fantasy.rules.upgrades import name_fields

if TYPE_CHECKING:
    Changes = Settings
else:
    Changes = changes_to(Settings)


class SettingsChanged(Event[State]):
    version = 2
    upgrade = name_fields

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
