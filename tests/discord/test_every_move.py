"""Seeded play from the cards alone. Whatever a game offers can be drawn, reached and sent."""

from random import Random

import pytest
from simcord.components import validate_components, validate_modal

from inglenook.campaign.by_post.channels import BindChannel
from inglenook.campaign.catalogue import read_command
from inglenook.campaign.seats.devices import Device
from inglenook.core.forms import Field
from inglenook.core.offering import ready_made
from inglenook.core.refusal import Refusal
from inglenook.discord.answering import answer
from inglenook.discord.board import pages_of
from inglenook.discord.components import message_of, modal_of
from inglenook.discord.members import Press, Services, Visit
from inglenook.discord.pages import Form
from inglenook.discord.playing import find_move
from inglenook.games.endure.present.moves import directing, night
from tests.support.chance import seeded
from tests.support.tables import demos, host_of, opened

CHANNEL = "77"
PAGES = (*directing.PAGES, *night.PAGES, "stash", "groups", "words")


class Club:
    """A demo in a channel, with a member in every seat."""

    def __init__(self, tables, game):
        state, entries = demos()[game]
        self.services, self.host = Services(tables, None, None), host_of(state)
        day = self.services.today
        self.devices = {
            seat: Device(
                id=f"discord-{n}-x",
                seat=seat,
                label="Discord",
                admitted=True,
                first_used=day,
                last_used=day,
            )
            for n, seat in enumerate(state.players())
        }
        self.table = tables.create(state.with_records(self.devices.values()), entries)
        self.table.act(self.host, BindChannel(channel=CHANNEL))
        if not self.table.view("").session.running:
            self.act(self.host, {"type": "start_session", "present": list(self.devices)})

    def act(self, seat, command):
        self.table.act(seat, read_command(self.table.live.state.game, command))

    def press(self, seat, address):
        return Press(list(self.devices).index(seat), "", "", CHANNEL, address)

    def page(self, seat, address):
        return fitting(answer(self.services, self.press(seat, address)))

    def finds(self, seat, id):
        visit = Visit(self.services, self.press(seat, ""), self.table, self.devices[seat])
        try:
            return find_move(visit, id)
        except Refusal:
            return None

    def cards(self):
        boards = self.table.view("").boards
        for body in ({"table": True}, *({"step": each.id, "session": 0} for each in boards)):
            yield from map(fitting, pages_of(self.services.tables.store, self.table, body))

    def within_reach(self, seat):
        """The ids of the moves under /play, More and /sheet."""
        waiting, seen, ids = ["play", "more", "sheet"], set(), set()
        while waiting:
            for address in addresses(self.page(seat, waiting.pop())):
                verb, id, *_ = *address.split(":"), ""
                if verb == "move":
                    ids.add(id)
                elif verb in ("more", "sheet") and address not in seen:
                    seen.add(address)
                    waiting.append(address)
        return ids


def fitting(reply):
    if isinstance(reply, Form):
        validate_modal(modal_of(reply).to_dict())
    else:
        validate_components(message_of(reply)["view"].to_components())
    return reply


def addresses(page):
    for row in page.rows:
        if isinstance(row, Field):
            yield from [row.name] if row.name else (each.value for each in row.choices)
        else:
            yield from (button.address for button in row)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "opening"),
    [("persistent_fantasy", None), ("endure", None), ("endure", {"type": "begin_scenario"})],
)
def test_each_button_works_for_its_owner_and_each_move_is_in_reach(tmp_path, game, opening):
    random, pressed = Random(27), set()
    with opened(tmp_path / "club.db", seeded()) as tables:
        club = Club(tables, game)
        if opening:
            club.act(club.host, opening)
        for turn in range(40):
            for address in (each for card in club.cards() for each in addresses(card)):
                verb, id, *more = *address.split(":"), ""
                owner = next((each for each in more if each in club.devices), "")
                if verb in ("move", "quick", "full") and id != "end_session":
                    found = (club.finds(seat, id) for seat in ([owner] if owner else club.devices))
                    move = next(filter(None, found), None)
                    assert move, address
                    pressed.add(move.command["type"])

            seat = random.choice(club.table.view("").part("prompt").waiting_for or [*club.devices])
            view = club.table.view(seat)
            moves = [move for move in view.moves if not move.barred]
            if turn % 10 == 0:
                offered = [*moves, *view.rare_moves]
                reached = club.within_reach(seat)
                assert {move.id for move in offered} <= reached
                kinds = {move.command["type"] for move in offered}
                for subject in {id.partition("-")[2] for id in reached}:
                    kinds |= {move.command["type"] for move in view.moves_about(subject)}
                for subject in (*PAGES, *getattr(club.table.live.state.game_state, "tests", ())):
                    assert {move.command["type"] for move in view.moves_about(subject)} <= kinds
                for move in (move for move in offered if move.fields and not move.barred):
                    club.page(seat, f"form:{move.id}:0")
            move = view.main_move if view.main_move and turn % 3 else random.choice(moves or [None])
            if move:
                club.act(seat, next(ready_made(lambda _, move=move: [move], [seat])))
    assert len(pressed) > 6
