"""Three members play each game from its creation to its recap, with no browser."""

import pytest

from inglenook.plugins import Plugin, all_games, all_plugins
from tests.support.discord import a_duel, controls_of, make_survivor, text_of
from tests.support.installing import PROJECT


def message_about(discord, words):
    [message] = [each for each in discord.history() if words in text_of(each)]
    return message


def end_session(host):
    host.slash("play").press("More").press("End session 1").fill({}).press("Yes")


@pytest.mark.sweep
def test_a_session_of_persistent_fantasy(discord):
    ann, ben, cho = a_duel(discord)
    conflict = message_about(discord, "The last waterskin")
    assert "Waiting for Ann and Ben to invoke traits" in text_of(conflict)

    ann.press_in_channel("Sword 4")
    ben.play("Shaman 3…").fill({"How": "I call on the sand"})
    assert "**Moh (Ann):** 4 dice · Sword 4" in discord.text
    assert "I call on the sand" in discord.text
    assert "favour Moh" in cho.slash("odds").text
    ann.press_in_channel("Ann: I’m ready")
    discord.server.dice.script(6, 6, 2, 1, 5, 3, 2)
    ben.press_in_channel("Ben: Ready: roll")
    assert "Moh won with 2 successes" in text_of(message_about(discord, "The last waterskin"))

    ann.press_in_channel("Ann: Offer as Moh").fill({"What happens": "Ila goes thirsty."})
    ben.press_in_channel("Ben: Accept")
    closed = message_about(discord, "The last waterskin")
    assert (closed.id, controls_of(closed)) == (conflict.id, {})
    assert "Ila goes thirsty." in text_of(closed)

    assert "Ila (Ben)" in cho.slash("list").text
    assert "**Sword 4:**" in cho.slash("sheet").text
    assert "### Moh (Ann)" in cho.press("Moh").text
    cho.slash("narrate").fill({"What happens": "Vultures gather.", "Speak as": "Tam"})
    cho.slash("draw")
    assert "The oracle says" in discord.text
    ann.slash("undo").press("Yes")
    assert "~~The oracle says" in discord.text

    end_session(ann)
    recap = text_of(message_about(discord, "### Recap"))
    assert "Ila goes thirsty." in recap
    assert "Vultures gather." in recap
    assert "The oracle" not in recap
    assert cho.slash("recap").text == recap
    assert "Start session 2" in controls_of(discord.history()[-1])


def test_a_session_of_endure(discord):
    gwen = discord.founder("Endure", "Gwen", **{"What has gone wrong": "Deep"})
    ann, ben = map(discord.seated, ("Ann", "Ben"))
    gwen.press_in_channel("Start session 1").fill({})
    make_survivor(ann, "Mara")
    ben.play("Surprise me")
    gwen.play("Set the scene").fill({"Where": "The hull is breached."})

    ann.press_in_channel("My moves").press("Ask for a test…").fill({"What is it": "the hatch"})
    test = message_about(discord, "A test: the hatch")
    gwen.press_in_channel("Gwen: Set Mara’s test").fill({"How hard": "Medium"})
    assert "target 6" in discord.text
    assert "Target 6" in ann.slash("odds").text
    answers = {"What comes": "calm", "Spend Endurance (target 6)": "2"}
    ann.press_in_channel("Ann: Roll for Mara").fill(answers)
    discord.server.dice.script(5, 2)
    ann.press("Roll for Mara")
    [closed] = [each for each in discord.history() if each.id == test.id]
    assert "succeeds" in text_of(closed)
    assert controls_of(closed) == {}

    ann.play("What happened?").fill({"": "The hatch holds."})
    assert "**Endurance:** 38 of 40" in ann.slash("sheet").text
    assert " · fulfil: " in ben.slash("sheet").text
    ben.play("Ask for a rest").fill({"Of what kind": ""})
    gwen.press_in_channel("Gwen: Grant")
    end_session(gwen)
    recap = text_of(message_about(discord, "### Recap"))
    assert "The hull is breached." in recap
    assert "The hatch holds." in recap


@pytest.fixture
def low_tide(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "examples" / "low_tide")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    from low_tide import GAME

    monkeypatch.setitem(all_plugins(), GAME.id, Plugin(game=lambda: GAME))
    monkeypatch.setitem(all_games(), GAME.id, GAME)


@pytest.mark.sweep
def test_a_session_of_the_example_game(discord, low_tide):
    ann, ben, cho = discord.founder("Low Tide"), *map(discord.seated, ("Ben", "Cho"))
    cho.press_in_channel("Start session 1").fill({})
    discord.server.dice.script(4, 1)
    ben.press_in_channel("Ben: Dig").fill({"What do you dig for?": "a brass bell"})
    assert "**At risk:** Finder: Ben, Thing: a brass bell" in text_of(discord.history()[-1])
    ann.press_in_channel("Ann: Dig").fill({"What do you dig for?": "a crown"})
    ben.press_in_channel("Go home")
    cho.play("Go home")
    assert "**Brought home:** Finder: Ben" in cho.slash("list").text
    end_session(ann)
    assert "Ben gets home dry." in text_of(message_about(discord, "### Recap"))
