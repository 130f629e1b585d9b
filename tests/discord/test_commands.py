"""Slash commands with their arguments, and the command in a message's menu."""

import re

import pytest

from inglenook.discord.reference import COMMANDS
from tests.support.discord import a_duel, make_character, text_of


@pytest.fixture
def ann(discord):
    ann = discord.founder("Persistent Fantasy")
    ann.press_in_channel("Start session 1").fill({})
    return make_character(ann, "Moh")


@pytest.mark.sweep
def test_help_needs_no_campaign_and_names_every_command(discord):
    ann = discord.member("Ann").slash("help")
    registered = discord.call(ann.actor.available_commands, discord.channel)
    assert sorted(registered) == sorted(COMMANDS)
    assert all(f"`/{name}`" in ann.text for name in registered)


@pytest.mark.sweep
def test_roll_throws_plain_dice_into_the_story(discord, ann):
    discord.server.dice.script(5, 4, 17)
    ann.slash("roll", dice="2d6", reason="Weather")
    assert "Weather: Ann rolled 9 on 2d6 (5, 4)" in discord.text
    assert "Give one kind of dice" in ann.slash("roll", dice="plenty").text
    ann.slash("roll").fill({"Dice": "d20"})
    assert "Ann rolled 17" in discord.text


@pytest.mark.sweep
def test_roll_alone_makes_the_roll_that_is_awaited(discord):
    ann, ben, _ = a_duel(discord)
    ann.play("Sword 4").slash("roll")
    discord.server.dice.script(6, 6, 2, 1, 3, 2)
    ben.play("Sly 2").slash("roll")
    assert "Moh won with 2 successes" in discord.text


@pytest.mark.sweep
def test_arguments_are_suggested_and_may_be_typed_in_part(discord, ann):
    ben = make_character(discord.seated("Ben"), "Ila")
    assert list(ben.suggested("sheet", "of"))[:2] == ["Ila", "Moh"]
    assert ben.slash("sheet", of=ben.suggested("sheet", "of", "mO")["Moh"]).text.startswith(
        "### Moh"
    )
    assert ann.slash("sheet", of="il").text.startswith("### Ila")
    assert "“Zed” is not there" in ann.slash("sheet", of="Zed").text
    assert discord.member("Stranger").suggested("sheet", "of") == {}

    ann.slash(
        "narrate", text="Water, at last.", character=ann.suggested("narrate", "character")["Moh"]
    )
    assert "**Moh** (Ann)\n> Water, at last." in discord.text
    assert "> Kept for me." in ann.slash("narrate", text="Kept for me.", character="Zed").text

    [table, *_] = ann.suggested("draw", "table").values()
    ann.slash("draw", table=table)
    assert discord.text.count("The oracle says") == 1


@pytest.mark.sweep
def test_the_oracle_answers_yes_or_no(discord, ann):
    ann.slash("ask").fill({"Your question": "Is the well dry", "How likely": "Very likely"})
    assert re.search(r"The oracle says: Is the well dry\? (Yes|No)", discord.text)


def test_a_private_answer_can_be_shown_to_the_channel(discord, ann):
    sheet = ann.slash("sheet").text
    assert sheet not in discord.text
    ann.press("Show the channel")
    assert text_of(discord.history()[-1]) == f"-# Shown by Ann\n{sheet}"


@pytest.mark.sweep
def test_something_said_in_the_channel_is_added_to_the_story(discord, ann):
    assert not discord.env.bot.intents.message_content
    said = discord.member("Ben").say("The well is dry.")
    ann.add_to_the_story(said).fill({})
    assert "The well is dry." in ann.slash("recap").text
    assert "— Ben" in ann.text
