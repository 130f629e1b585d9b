"""What a table has besides its game's moves, as moves, so that the same forms serve them."""

from collections.abc import Iterator
from typing import get_args

from inglenook.campaign.by_post.channels import ReleaseChannel
from inglenook.campaign.by_post.pace import Nudge, SetPace
from inglenook.campaign.seats.admission import AnswerKnock
from inglenook.campaign.seats.devices import RemoveDevice
from inglenook.campaign.seats.roles import SetRoles
from inglenook.campaign.seats.safety import AddBoundary, Pause
from inglenook.campaign.sessions import MarkPresent
from inglenook.campaign.story.formats import excerpt
from inglenook.campaign.story.plain_dice import RollDice
from inglenook.campaign.story.posts import Post
from inglenook.campaign.undo import Undo
from inglenook.campaign.view.table_view import TableView
from inglenook.campaign.world.drawing import AskOracle, Draw, Likelihood
from inglenook.core.forms import Ask, Choice
from inglenook.core.moves import Move, draft
from inglenook.core.words import label_of
from inglenook.discord.members import Visit
from inglenook.discord.pages import Button, at
from inglenook.table.outbox.discord_text import digest

CARRY_ON = Move("Carry on", draft(Pause, paused=False), id="carry-on")
NARRATE = Button("Narrate", at("move", "narrate"))
END_SESSION = Button("End the session", at("move", "end_session"))
_LIKELIHOODS = [Choice(each, label_of(each)) for each in get_args(Likelihood)]


def table_moves(visit: Visit) -> Iterator[Move]:
    view = visit.view
    text = Ask(label="What happens?", kind="paragraph", hint="")
    post = draft(Post, text=text, character=Ask(label="Speak as", choices=speakers(visit), hint=""))
    yield Move("Narrate", post, id="narrate")
    yield Move("Draw from the oracle", draft(Draw), id="draw")
    which = Ask(label="Which?", choices=tables(visit), required=True, hint="")
    yield Move("Draw from one table", draft(Draw, table=which), id="draw-one")
    odds = Ask(label="How likely is a yes?", choices=_LIKELIHOODS)
    asking = draft(AskOracle, question=Ask(label="Your question"), likelihood=odds)
    yield Move("Ask the oracle: yes or no?", asking, id="ask")
    yield Move("Roll plain dice", draft(RollDice), id="dice")
    yield _undoing(view)
    yield CARRY_ON if view.paused else Move("Pause", draft(Pause), id="pause")
    kinds = Choice("line", "A line: it stays out"), Choice("veil", "A veil: it stays off screen")
    boundary = draft(AddBoundary, kind=Ask(choices=kinds, default="line"), text=Ask(label="What?"))
    yield Move("Add a line or a veil", boundary, id="boundary")
    yield from knock_moves(view)
    yield from _seats(visit)
    yield from _running(view)


def speakers(visit: Visit) -> list[Choice]:
    cast = sorted(visit.view.voices, key=lambda voice: voice.seat != visit.device.seat)
    return [Choice(voice.id, voice.name) for voice in cast]


def tables(visit: Visit) -> list[Choice]:
    packs = visit.view.oracle.packs.items()
    return [Choice(table.id, table.name, pack) for pack, listed in packs for table in listed]


def _undoing(view: TableView) -> Move:
    if view.latest is None:
        return Move("Undo", draft(Undo), barred="There is nothing to undo.", id="undo")
    entry = view.latest.entry
    told = excerpt(entry.sentences[0].text) if entry.sentences else "The latest action"
    return Move(
        "Undo",
        draft(Undo, action=entry.id),
        confirm=f"Undo this? “{told}” ({entry.by})",
        barred=view.latest.barred,
        id=f"undo-{digest(entry.id)}",
    )


def knock_moves(view: TableView) -> Iterator[Move]:
    for knock in view.knocks:
        who, id = f"{view.seats[knock.seat].name} ({knock.label}, {knock.code})", digest(knock.id)
        yield Move(f"Let in {who}", draft(AnswerKnock, device=knock.id), id=f"admit-{id}")
        away = draft(AnswerKnock, device=knock.id, admit=False)
        yield Move(f"Turn away {knock.code}", away, id=f"refuse-{id}")


def _seats(visit: Visit) -> Iterator[Move]:
    view = visit.view
    if view.session.running and view.me.present:
        yield Move("Leave the session early", draft(MarkPresent, present=False), id="leave")
    for wait in view.pace.waits:
        if wait.seat != view.me.id and not wait.nudged:
            label, id = f"Nudge {wait.name}, awaited for {wait.waited}", digest(wait.seat)
            yield Move(label, draft(Nudge, seat=wait.seat), id=f"nudge-{id}")
    question = "Sign out of your seat, here in Discord? You can knock to come back."
    leaving = draft(RemoveDevice, device=visit.device.id)
    yield Move("Sign out of my seat", leaving, confirm=question, id="sign-out")


def _running(view: TableView) -> Iterator[Move]:
    if view.me.runs_table:
        label = "Play live again" if view.pace.slow else "Play by post, with a ping for each move"
        command = draft(SetPace, slow=not view.pace.slow, hours=view.pace.hours)
        yield Move(label, command, id=f"pace-{view.pace.slow:d}")
    if view.me.host:
        seats = (Choice(seat.id, seat.name) for seat in view.seats.values() if not seat.retired)
        asked = {"gm": Ask(label="Are they a GM?"), "host": Ask(label="Are they a host?")}
        roles = draft(SetRoles, seat=Ask(label="Whose?", choices=seats), **asked)
        yield Move("Change a player’s roles", roles, id="roles")
        question = "Stop playing in this channel? The campaign itself is kept."
        yield Move("Release this channel", draft(ReleaseChannel), confirm=question, id="release")
