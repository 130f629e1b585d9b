"""Changing the settings."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from inglenook.core.context import Context, Players
from inglenook.core.events import Command, Event, Line
from inglenook.core.settings import changes_to
from inglenook.games.endure.rules.house_rules import Settings
from inglenook.games.endure.rules.packs import pack_called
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
