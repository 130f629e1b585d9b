"""Persistent Fantasy as one viewer sees it."""

from functools import cached_property

from inglenook.core.view import Prompt, View
from inglenook.games.persistent_fantasy.state import State
from inglenook.games.persistent_fantasy.view.prompt import prompt


class FantasyView(View[State]):
    @cached_property
    def prompt(self) -> Prompt:
        return prompt(self._state, self._context)
