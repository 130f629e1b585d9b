"""What a rule may know besides the game's own state: who acts, who is here, dice and ids."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from inglenook.core.dice import Dice
from inglenook.core.ids import NewId
from inglenook.core.refusal import Forbidden, Refusal


class Player(NamedTuple):
    """A seat as the rules see it. A retired seat is away and never present."""

    id: str
    name: str
    host: bool = False
    gm: bool = False
    present: bool = False
    away: bool = False
    retired: bool = False


Players = Mapping[str, Player]
"""By seat."""


class Context(NamedTuple):
    """`actor` is the seat that acts or looks; the empty string is a display or a guest."""

    actor: str
    players: Players
    session: int
    in_session: bool
    dice: Dice
    new_id: NewId
    overdue: bool = False
    """The session has been idle so long that anyone seated may end it."""
    device: str = ""
    """The device that acts or looks, if it is one."""
    public: bool = False
    """Everyone is shown what is built for it, so it has no rights of a host's, and no secrets."""
    spoken_for: tuple[str, ...] = ()
    """While moves are listed for a screen: the seats whose moves it shows, the actor's first."""
    late: tuple[str, ...] = ()
    """The seats that have been awaited so long that anyone present may act for them."""
    now: datetime = datetime.min.replace(tzinfo=UTC)
    """For the pace of play. No game's rule depends on it."""
    dealt: Mapping[str, str] = {}
    """For the journal: by result, the title of each page that the oracle has dealt."""

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players.values() if player.present]

    @property
    def is_host(self) -> bool:
        return not self.public and self.actor in self.players and self.players[self.actor].host

    @property
    def is_gm(self) -> bool:
        return not self.public and self.actor in self.players and self.players[self.actor].gm

    @property
    def runs_table(self) -> bool:
        """Hosts and GMs do. When none of them is present, everyone present does."""
        me = self.players.get(self.actor)
        if me is None:
            return False
        return me.host or me.gm or (me.present and not any(p.host or p.gm for p in self.present))

    def player(self, seat: str) -> Player:
        if seat not in self.players:
            raise Refusal("no_such_seat", "Nobody at this table has that seat.")
        return self.players[seat]

    def seated(self, seat: str) -> Player:
        """A player who can still come to the table."""
        player = self.player(seat)
        if player.retired:
            cause = f"{player.name} was removed from the table. A host can give the seat back."
            raise Refusal("seat_retired", cause)
        return player

    def may_act_for(self, seat: str) -> bool:
        if seat in self.late and self.actor in self.players and self.players[self.actor].present:
            return True
        return seat == self.actor or self.runs_table

    def act_for(self, seat: str | None) -> str:
        """The seat whose decision this is (by default the actor's), if the actor may make it."""
        if seat is None or seat == self.actor:
            return self.actor
        name = self.player(seat).name
        if not self.may_act_for(seat):
            raise Forbidden(
                "not_yours", f"That is for {name} to decide, or whoever runs the table."
            )
        return seat

    def must_have_seat(self) -> Player:
        me = self.players.get(self.actor)
        if me is None or me.retired:
            raise Forbidden("no_seat", "Only someone with a seat can do that.")
        return me

    def must_take_part(self) -> None:
        me = self.must_have_seat()
        if self.in_session and not (me.present or me.host or me.gm):
            raise Forbidden("not_present", "You are not marked present. Join the session first.")

    def must_run_table(self) -> None:
        if not self.runs_table:
            raise Forbidden("not_running_table", "Only a host or a GM can do that.")

    def must_host(self) -> None:
        if not self.is_host:
            raise Forbidden("not_host", "Only a host can do that.")

    def must_be_in_session(self) -> None:
        if not self.in_session:
            raise Refusal("no_session", "No session is running. Start one first.")
