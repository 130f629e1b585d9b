"""The slash commands, and the one in a message's menu. Each is a press, with its arguments."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from inglenook.core.forms import Choice
from inglenook.core.words import for_short
from inglenook.discord.members import Entries
from inglenook.discord.reference import COMMANDS

Hear = Callable[[discord.Interaction, str, Entries], Awaitable[None]]
Suggest = Callable[[discord.Interaction, str], Awaitable[list[Choice]]]


def add_commands(tree: app_commands.CommandTree, hear: Hear, suggest: Suggest) -> None:
    def add(name: str, callback: Any, **arguments: str) -> app_commands.Command[Any, Any, Any]:
        described = app_commands.guild_only(app_commands.describe(**arguments)(callback))
        return tree.command(name=name, description=COMMANDS[name])(described)

    def plain(name: str, address: str) -> None:
        async def command(interaction: discord.Interaction) -> None:
            await hear(interaction, address, {})

        add(name, command)

    async def choices(interaction: discord.Interaction, typed: str) -> Any:
        found = await suggest(interaction, typed)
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

    for name in ("play", "odds", "recap", "undo", "help"):
        plain(name, name)
    plain("list", "overview")
    plain("pause", "move:pause")
    add("roll", roll, dice="Such as 2d6 or d20", reason="What for")
    add("sheet", sheet, of="Whose, if not yours").autocomplete("of")(choices)
    add("draw", draw, table="One table, and not the whole oracle").autocomplete("table")(choices)
    add("narrate", narrate, text="What happens", character="Who speaks").autocomplete("character")(
        choices
    )

    @tree.context_menu(name="Add to the story")
    @app_commands.guild_only()
    async def add_to_the_story(interaction: discord.Interaction, message: discord.Message) -> None:
        """Discord sends this one message's words, though the bot may read no other's."""
        text, author = message.clean_content, message.author
        credit = f"\n\n— {author.display_name}" * bool(text and author != interaction.user)
        await hear(interaction, "quoted:narrate", {"text": text + credit})
