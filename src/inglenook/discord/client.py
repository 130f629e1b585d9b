"""The connection to Discord: hearing presses, and answering each within its three seconds."""

import asyncio
import logging
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import app_commands

from inglenook.core.words import for_short
from inglenook.discord.answering import answer, suggestions
from inglenook.discord.components import MENU_OF_ADDRESSES, entries_of, message_of, modal_of
from inglenook.discord.members import Entries, Press, Services
from inglenook.discord.pages import MY_MOVES, Button, Form, Page, Reply
from inglenook.discord.reference import COMMANDS

ANSWER_SECONDS = 1.5
"""Of Discord's three, the rest are for the network. A slower answer is promised first."""
_TOKEN_LIFE = timedelta(minutes=14)
"""A reply can be edited for fifteen."""
_LONGEST_PAUSE_SECONDS = 30.0
"""The least that discord.py takes. A longer one that Discord asks for is left to the outbox."""
_FAILED = Page("Inglenook failed at that. The server’s log says how.", [[MY_MOVES]], role="aside")
_log = logging.getLogger("inglenook")

# Or every start would log that libraries for voice are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class _Hand(NamedTuple):
    """A member's moves as they stand on their screen, and the means to edit them."""

    interaction: discord.Interaction
    press: Press
    page: Page


class Bot(discord.Client):
    def __init__(self, services: Services, connector: aiohttp.BaseConnector) -> None:
        super().__init__(
            connector=connector,
            # It reads nobody's messages, so it needs no privileged intent.
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_ratelimit_timeout=_LONGEST_PAUSE_SECONDS,
        )
        self.services = services
        self.last_posted: dict[str, int] = {}
        """By channel, the bot's newest message there that has no buttons."""
        self.open_forms: dict[int, int] = {}
        """By member, the message that their unsent form was opened from."""
        self._hands: dict[tuple[str, int], _Hand] = {}
        self._refreshing = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self.tree = app_commands.CommandTree(self)
        _add_commands(self)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        if interaction.type is discord.InteractionType.modal_submit:
            self.open_forms.pop(interaction.user.id, None)
            await self.hear(interaction, data["custom_id"], entries_of(data))
        elif interaction.type is discord.InteractionType.component:
            address, picks = data["custom_id"], data.get("values", [])
            if address.startswith(f"{MENU_OF_ADDRESSES}:"):
                address = picks[0]
            await self.hear(interaction, address, {"picks": picks})

    async def refresh_hands(self, channel: str) -> None:
        """One round at a time, or an earlier one that ends first would cancel the later."""
        async with self._refreshing[channel]:
            await asyncio.gather(*(self._refresh(key) for key in self._hands if key[0] == channel))

    def press(self, interaction: discord.Interaction, address: str, entries: Entries) -> Press:
        user, may = interaction.user, interaction.app_permissions
        needed = {"View Channel": may.view_channel, "Embed Links": may.embed_links}
        if isinstance(interaction.channel, discord.Thread):
            needed["Send Messages in Threads"] = may.send_messages_in_threads
        else:
            needed["Send Messages"] = may.send_messages
        lacking = tuple(name for name, granted in needed.items() if not granted)
        who, channel = (user.id, user.name, user.display_name), str(interaction.channel_id)
        return Press(*who, channel, address, entries, self._owns(user.id), lacking)

    async def hear(self, interaction: discord.Interaction, address: str, entries: Entries) -> None:
        press = self.press(interaction, address, entries)
        work = asyncio.ensure_future(self._answer(press))
        await asyncio.wait([work], timeout=ANSWER_SECONDS)
        try:
            if work.done():
                await self._reply(interaction, press, work.result())
            else:
                await interaction.response.defer(ephemeral=True, thinking=True)
                await self._reply_late(interaction, press, await work)
        except discord.HTTPException as error:
            _log.warning("Discord did not take a reply: %s", error)

    async def _answer(self, press: Press) -> Reply:
        try:
            return await asyncio.to_thread(answer, self.services, press)
        except Exception:
            _log.exception("A press in Discord could not be answered.")
            return _FAILED

    async def _reply(self, interaction: discord.Interaction, press: Press, reply: Reply) -> None:
        response, pressed = interaction.response, interaction.message
        if isinstance(reply, Form):
            self.open_forms[press.member] = pressed.id if pressed else 0
            await response.send_modal(modal_of(reply))
        elif reply.role == "shown":
            await response.send_message(**message_of(reply))
        elif pressed and pressed.flags.ephemeral and reply.role != "aside":
            self._hands.pop((press.channel, press.member), None)
            await response.edit_message(**message_of(reply))
            self._follow(interaction, press, reply)
        elif pressed and reply.role == "done":
            await response.defer()
        else:
            await response.send_message(**message_of(reply), ephemeral=True)
            self._follow(interaction, press, reply)

    async def _reply_late(
        self, interaction: discord.Interaction, press: Press, reply: Reply
    ) -> None:
        """A form can only be a first answer, so a late one takes another press."""
        if isinstance(reply, Form):
            reply = Page("The table was slow to answer.", [[Button(reply.title, press.address)]])
        is_shown = reply.role == "shown"
        await interaction.edit_original_response(
            **message_of(Page("Shown.") if is_shown else reply)
        )
        if is_shown:
            await interaction.followup.send(**message_of(reply))
        self._follow(interaction, press, reply)

    def _follow(self, interaction: discord.Interaction, press: Press, page: Page) -> None:
        if page.role in ("hand", "done"):
            again = replace(press, address=MY_MOVES.address, entries={})
            hand = _Hand(interaction, again, replace(page, role="hand"))
            self._hands[press.channel, press.member] = hand

    async def _refresh(self, key: tuple[str, int]) -> None:
        """A hand that cannot be kept up to date still answers, so a failure here loses nothing."""
        hand = self._hands.get(key)
        if hand is None or discord.utils.utcnow() - hand.interaction.created_at > _TOKEN_LIFE:
            self._hands.pop(key, None)
            return
        page = await self._answer(hand.press)
        if isinstance(page, Page) and page != hand.page and self._hands.get(key) is hand:
            self._hands[key] = hand._replace(page=page)
            try:
                await hand.interaction.edit_original_response(**message_of(page))
            except (discord.HTTPException, OSError):
                self._hands.pop(key, None)

    def _owns(self, member: int) -> bool:
        application = self.application
        if application and application.team:
            return member == application.team.owner_id
        return application is not None and member == application.owner.id


def _add_commands(bot: Bot) -> None:
    """The slash commands, and the one in a message's menu. Each is a press, with its arguments."""
    tree, hear = bot.tree, bot.hear

    def add(name: str, callback: Any, **arguments: str) -> app_commands.Command[Any, Any, Any]:
        described = app_commands.guild_only(app_commands.describe(**arguments)(callback))
        return tree.command(name=name, description=COMMANDS[name])(described)

    def plain(name: str, address: str) -> None:
        async def command(interaction: discord.Interaction) -> None:
            await hear(interaction, address, {})

        add(name, command)

    async def choices(interaction: discord.Interaction, typed: str) -> Any:
        assert interaction.command
        press = bot.press(interaction, interaction.command.name, {"typed": typed})
        found = await asyncio.to_thread(suggestions, bot.services, press)
        return [app_commands.Choice(name=for_short(c.label, 100), value=c.value) for c in found]

    async def sheet(interaction: discord.Interaction, of: str = "") -> None:
        await hear(interaction, "sheet", {"of": of})

    async def draw(interaction: discord.Interaction, table: str = "") -> None:
        await hear(interaction, "told:draw-one" if table else "move:draw", {"table": table})

    async def narrate(
        interaction: discord.Interaction, text: str = "", character: str = ""
    ) -> None:
        await hear(interaction, "told:narrate", {"text": text, "character": character})

    async def roll(interaction: discord.Interaction, dice: str = "", reason: str = "") -> None:
        address = "told:dice" if dice or reason else "roll"
        await hear(interaction, address, {"dice": dice, "reason": reason})

    for name in ("play", "list", "odds", "recap", "help"):
        plain(name, name)
    for name in ("ask", "undo", "pause"):
        plain(name, f"move:{name}")
    add("roll", roll, dice="Such as 2d6 or d20", reason="What for")
    add("sheet", sheet, of="Whose, if not yours").autocomplete("of")(choices)
    add("draw", draw, table="One table, and not the whole oracle").autocomplete("table")(choices)
    narrating = add("narrate", narrate, text="What happens", character="Who speaks")
    narrating.autocomplete("character")(choices)

    @tree.context_menu(name="Add to the story")
    @app_commands.guild_only()
    async def add_to_the_story(interaction: discord.Interaction, message: discord.Message) -> None:
        """Discord sends this one message's words, though the bot may read no other's."""
        text, author = message.clean_content, message.author
        credit = f"\n\n— {author.display_name}" * bool(text and author != interaction.user)
        await hear(interaction, "quoted:narrate", {"text": text + credit})
