"""The installed games' sample campaigns, and the campaign in which each writes its story."""

from collections.abc import Iterator

from inglenook.campaign.sessions import EndSession
from inglenook.campaign.state import CampaignState
from inglenook.campaign.story.journal import LogEntry
from inglenook.campaign.story.narrating import Narrate, untold
from inglenook.campaign.story.posts import Post, voices
from inglenook.campaign.world.keeping import WrapUp
from inglenook.campaign.world.notes import AddNote, NoteKind
from inglenook.core.events import S
from inglenook.core.game import V
from inglenook.plugins import all_games, all_plugins, reporting
from inglenook.table.library import Campaign, contents


def played_demos() -> Iterator[tuple[CampaignState, list[LogEntry]]]:
    for id in all_games():
        if demo := all_plugins()[id].demo:
            with reporting(id, "demo"):
                yield contents(demo())


class Demo(Campaign[S, V]):
    def write(self, player: str, text: str) -> None:
        self._post(player, text, None)

    def speak(self, player: str, name: str, text: str) -> None:
        offered = voices(self._state, self._state.context(self.seat(player)))
        self._post(player, text, next(voice.id for voice in offered if voice.name == name))

    def aside(self, player: str, text: str) -> None:
        self.play(player, Post(text=text, aside=True))

    def sum_up(self, title: str, summary: str) -> None:
        self.play(self._host, EndSession(title=title, summary=summary))

    def note(self, player: str, kind: NoteKind, title: str, body: str) -> str:
        return self.play(player, AddNote(kind=kind, title=title, body=body))

    def wrap_up(self, player: str, line: str, *closed: str) -> None:
        session = self._state.session_state.session
        self.play(player, WrapUp(session=session, line=line, closed=closed))

    def _post(self, player: str, text: str, character: str | None) -> None:
        """As the composer does, it answers "What happened?" if that is asked."""
        seat = self.seat(player)
        if asked := untold(self._state, self._state.context(seat), seat):
            self.play(player, Narrate(outcome=asked.outcome, text=text, character=character))
        else:
            self.play(player, Post(text=text, character=character))
