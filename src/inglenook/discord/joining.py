"""Binding a channel, and coming into a seat. Being in the channel stands for having the invite."""

from pydantic import TypeAdapter, ValidationError

from inglenook.campaign.by_post.channels import BindChannel
from inglenook.campaign.founding import founding
from inglenook.campaign.seats.admission import Arrival, Way
from inglenook.campaign.seats.devices import DISPLAY, INVITE, Device, waiting_knocks
from inglenook.campaign.seats.passphrases import must_know_passphrase
from inglenook.campaign.seats.roles import namesakes, standing_players
from inglenook.core import limits
from inglenook.core.context import Player
from inglenook.core.fields import Name, bad_field
from inglenook.core.forms import Choice, Field, menu
from inglenook.core.moves import FIELDS_IN_FORM
from inglenook.core.refusal import Forbidden, Refusal
from inglenook.discord import pages
from inglenook.discord.members import DEVICE_PREFIX, Press, Services, members_of
from inglenook.discord.pages import MY_MOVES, Button, Controls, Form, Page, Reply, at
from inglenook.plugins import all_games, game_named
from inglenook.table.outbox.discord_text import escaped
from inglenook.table.table import Table

_LINK = Field("link", "Your personal link", required=True, hint="The channel does not see it.")
_NAME: TypeAdapter[str] = TypeAdapter(Name)


def in_free_channel(services: Services, press: Press) -> Reply | Table:
    """A table, once the press has bound the channel to one."""
    match press.address.split(":"):
        case ["bind"]:
            return Form("Play a campaign here", "bound", [_LINK])
        case ["bound"]:
            table, seat = _seat_opened(services, press)
            table.viewer(seat).must_host()
            _arrive(services, press, table, seat, "link")
            table.act(seat, BindChannel(channel=press.channel))
            return table
        case ["found", game] if press.by_owner:
            return _founding_form(press, game)
        case ["founded", game] if press.by_owner:
            return _found(services, press, game)
    text = (
        "### No campaign is played in this channel\n"
        "A host can bring one here with their personal link, from the table’s Invite screen."
    )
    games = all_games().values() if press.by_owner else ()
    buttons = [Button("Bring a campaign here", "bind", "primary")]
    buttons += (Button(f"Start {game.name}", at("found", game.id)) for game in games)
    return Page(text, pages.batches(buttons, pages.BUTTONS_IN_ROW)[: pages.ROWS])


def without_a_seat(services: Services, press: Press, table: Table) -> Reply | None:
    """None once the press has brought the member into a seat."""
    match press.address.split(":"):
        case ["newcomer"]:
            return Form("Take a new seat", "seated", [_short("name", "Your name", press.nickname)])
        case ["seated"]:
            name = _name(press, "name")
            if twins := namesakes(name, standing_players(table.live.state)):
                return _whose(twins[0])
            _arrive(services, press, table, services.tables.chance.new_id(), new_name=name)
        case ["claim", seat]:
            return _whose(table.viewer("").seated(seat))
        case ["knock", seat]:
            _arrive(services, press, table, seat, waiting=True)
            return _invitation(press, table)
        case ["passphrase", seat]:
            words = _short("passphrase", "Your passphrase")
            return Form("Come back to your seat", at("returned", seat), [words])
        case ["returned", seat]:
            services.count_guess(str(press.member), f"{table.id} {seat}")
            must_know_passphrase(seat, press.typed("passphrase"), table.live.state)
            _arrive(services, press, table, seat, "passphrase")
        case ["link"]:
            return Form("Come back to your seat", "linked", [_LINK])
        case ["linked"]:
            opened, seat = _seat_opened(services, press)
            if opened.id != table.id:
                raise Forbidden("other_campaign", "That link belongs to another campaign.")
            _arrive(services, press, table, seat, "link")
        case _:
            return _invitation(press, table)
    return None


def _invitation(press: Press, table: Table) -> Page:
    state, device = table.live.state, members_of(table.live.state).get(press.member)
    if device and device.id in waiting_knocks(state, table.viewer("").now):
        name = escaped(state.players()[device.seat].name)
        text = (
            f"### You are knocking, as {name}\n"
            f"Your code is **{device.code}**. Tell it to a host, so they know that it is you."
        )
        return Page(text, [[MY_MOVES, Button("Another way in", at("claim", device.seat))]])
    lines = [f"### {escaped(state.info.name)}", escaped(f"{state.game.name}. {state.game.blurb}")]
    lines += (f"A {each.kind}: {escaped(each.text)}" for each in table.view("").boundaries)
    seats = [Choice(at("claim", player.id), player.name) for player in standing_players(state)]
    menus = pages.menus_of("I have a seat already", seats)
    rows: list[Controls] = [[Button("Take a new seat", "newcomer", "primary")], *menus]
    return Page("\n".join(lines), rows[: pages.ROWS])


def _whose(player: Player) -> Page:
    text = (
        f"### Is {escaped(player.name)}’s seat yours?\n"
        "Knock, and a host lets you in. Your passphrase or link needs nobody."
    )
    ways = [
        Button("Knock", at("knock", player.id), "primary"),
        Button("Passphrase", at("passphrase", player.id)),
        Button("Personal link", "link"),
        Button("No, a new seat", "newcomer"),
    ]
    return Page(text, [ways])


def _short(name: str, label: str, default: str = "") -> Field:
    return Field(name, label, required=True, default=default, most=limits.NAME_LENGTH)


def _name(press: Press, field: str) -> str:
    try:
        return _NAME.validate_python(press.typed(field))
    except ValidationError as error:
        raise bad_field([{**error.errors()[0], "loc": (field,)}]) from None


def _seat_opened(services: Services, press: Press) -> tuple[Table, str]:
    table, link = services.opened_by(press.typed("link").rpartition("#")[2])
    if link in (INVITE, DISPLAY):
        raise Refusal("not_personal", f"That is the {link} link. Give the one with your own name.")
    return table, link


def _founding_form(press: Press, id: str) -> Form:
    game = game_named(id)
    yours = _short("name", "Your name", press.nickname)
    fields = [_short("campaign", "The campaign’s name"), yours]
    for question in game.questions():
        choices = [Choice(name, each.label, each.why) for name, each in question.choices.items()]
        shown = choices[: pages.OPTIONS_IN_MENU]
        fields.append(menu(at("ask", question.name), question.label, shown, [choices[0].value]))
    return Form(f"Start {game.name}", at("founded", id), fields[:FIELDS_IN_FORM])


def _found(services: Services, press: Press, game: str) -> Table:
    asked = {name: chosen for name, chosen in press.entries.items() if name.startswith("ask:")}
    answers = {name.removeprefix("ask:"): chosen[0] for name, chosen in asked.items()}
    names, seat = (_name(press, "campaign"), _name(press, "name")), services.tables.chance.new_id()
    state, first_commands = founding(game_named(game), *names, seat, answers)
    table = services.tables.create(state)
    _arrive(services, press, table, seat)
    for command in (*first_commands, BindChannel(channel=press.channel)):
        table.act(seat, command)
    return table


def _arrive(
    services: Services,
    press: Press,
    table: Table,
    seat: str,
    way: Way | None = None,
    *,
    new_name: str | None = None,
    waiting: bool = False,
) -> None:
    former = members_of(table.live.state).get(press.member)
    device = Device(
        id=f"{DEVICE_PREFIX}-{press.member}-{services.tables.chance.new_id()}",
        seat=seat,
        label=f"{press.handle} on Discord",
        admitted=not waiting,
        first_used=services.today,
        last_used=services.today,
    )
    leaves = former.id if former else ""
    table.act(seat, Arrival(device=device, way=way, new_name=new_name, leaves=leaves))
