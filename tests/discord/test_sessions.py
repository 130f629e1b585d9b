"""Three members play each game from its creation to its recap, with no browser."""

import pytest

from inglenook.campaign.world.notes import AddNote, DeleteNote
from inglenook.plugins import Plugin, all_games, all_plugins
from inglenook.table.outbox.discord_text import escaped
from tests.support.discord import (
    a_duel,
    buttons_of,
    controls_of,
    make_character,
    make_survivor,
    text_of,
)
from tests.support.installing import PROJECT
from tests.support.waiting import eventually


def message_about(discord, words):
    [message] = [each for each in discord.history() if words in text_of(each)]
    return message


def end_session(host):
    host.press_in_channel("End the session").fill({})


@pytest.mark.sweep
def test_a_session_of_persistent_fantasy(discord):
    ann, ben, cho = a_duel(discord)
    conflict = message_about(discord, "The last waterskin")
    assert "Waiting for Ann and Ben to invoke traits" in text_of(conflict)

    assert not any("ready" in label for label in buttons_of(conflict))

    ann.press_in_channel("Moh: Sword 4")
    ben.play("Shaman 3…").fill({"How": "I call on the [[sand]]"})
    assert "> **Moh:** *Sword 4*\n> **Ila:** I call on the sand *(Shaman 3)*" in discord.text
    assert "**Moh** (Ann) · 🎲 4 dice" in discord.text
    assert "favour Moh" in cho.slash("odds").text
    ann.press_in_channel("Ann: I’m ready")
    discord.server.dice.script(6, 6, 2, 1, 5, 3, 2)
    ben.press_in_channel("Ben: Ready: roll")
    rolled = text_of(message_about(discord, "The last waterskin"))
    assert "**Moh** (Ann) · 6️⃣ 6️⃣ ~~` 2 `~~ ` 1 `" in rolled
    assert "Moh won with 2 successes" in rolled

    ann.press_in_channel("Ann: Offer as Moh").fill({"What happens": "Ila goes thirsty."})
    ben.press_in_channel("Ben: Accept")
    closed = message_about(discord, "Ila goes thirsty.")
    assert controls_of(closed) == {}
    assert "I call on the sand" in text_of(closed)

    assert "Ila (Ben)" in cho.slash("list").text
    assert "**Sword 4:**" in cho.slash("sheet").text
    assert "### Moh (Ann)" in cho.press("Moh").text
    cho.slash("narrate").fill({"What happens": "Vultures gather.", "Speak as": "Tam"})
    cho.slash("draw")
    assert "The oracle says" in discord.text
    ann.slash("undo").press("Yes")
    assert "~~The oracle says" in discord.text

    assert cho.press_in_channel("End the session").text == "Only a host or a GM can do that."
    end_session(ann)
    recap = text_of(message_about(discord, "### Recap"))
    assert "Ila goes thirsty." in recap
    assert "Vultures gather." in recap
    assert "The oracle" not in recap
    assert cho.slash("recap").text == recap
    ben.press_in_channel("Wrap up session 1").fill({"One line": "The well remembers."})
    cho.press_in_channel("Keep a place").fill({"Its name": "The dry well"})
    [table] = discord.server.site.tables.in_memory().values()
    kept = str(table.live.state.records.all())
    assert "The well remembers." in kept
    assert "The dry well" in kept
    assert "Start session 2" in controls_of(discord.history()[-1])

    assert "Previously" not in discord.text
    cho.press_in_channel("Start session 2").fill({})
    assert "Ila goes thirsty." in text_of(message_about(discord, "### Previously"))
    cho.slash("undo").press("Yes")
    assert "Previously" not in discord.text


@pytest.mark.sweep
def test_a_deleted_page_leaves_the_draw_of_a_session_long_ended(discord):
    ann = discord.founder("Persistent Fantasy")
    [table] = discord.server.site.tables.in_memory().values()
    [seat] = table.live.state.players()
    note = table.act(seat, AddNote(kind="place", title="The dry well"))
    ann.press_in_channel("Start session 1").fill({})
    ann.slash("draw")
    end_session(ann)
    assert "The oracle says: The dry well" in discord.text
    table.act(seat, DeleteNote(note=note))
    eventually(lambda: "The dry well" not in discord.text)


@pytest.mark.sweep
def test_a_duel_of_two_traits_each_takes_ten_taps(discord):
    ann, ben = discord.founder("Persistent Fantasy"), discord.seated("Ben")
    ann.press_in_channel("Start session 1").fill({})
    make_character(ann, "Moh"), make_character(ben, "Ila")
    discord.server.dice.script(6, 6, 6, 1, 1, 1, 1, *[2] * 7)
    discord.taps = 0
    ann.press_in_channel("Ila")
    for member, name in ((ann, "Moh"), (ben, "Ila")):
        member.press_in_channel(f"{name}: Sword 4").press_in_channel(f"{name}: Shaman 3")
    ann.press_in_channel("Ann: I’m ready")
    ben.press_in_channel("Ben: Ready: roll")
    ann.press_in_channel("Ann: Offer as Moh, aloud")
    ben.press_in_channel("Ben: Accept")
    assert "**Settled:**" in discord.text
    assert discord.taps == 10


@pytest.mark.sweep
def test_a_session_of_endure(discord):
    gwen = discord.founder("Endure", "Gwen", **{"What has gone wrong": "Deep"})
    ann, ben = map(discord.seated, ("Ann", "Ben"))
    gwen.press_in_channel("Start session 1").fill({})
    make_survivor(ann, "Mara")
    ben.press_in_channel("Ben: Surprise me")
    gwen.play("Set the scene").fill({"Where": "The hull is breached."})

    ann.press_in_channel("My moves").press("Ask for a test…").fill({"What": "the hatch"})
    gwen.press_in_channel("Gwen: Set Mara’s test").fill({"Target": "Medium"})
    assert "against 6" in text_of(message_about(discord, "The hatch"))
    assert "**Spend 2:** 33% to succeed" in ann.slash("odds").text
    spends = ann.press_in_channel("Ann: Roll for Mara").form["How many points?"]
    assert spends["description"] == "Target 6."
    assert spends["component"]["options"][2]["description"].startswith("33% to succeed")
    discord.server.dice.script(5, 2)
    ann.fill({"What applies": "calm", "How many": "2 Endurance"})
    closed = message_about(discord, "The hatch")
    assert "**Mara** (Ann) · 5️⃣ ~~` 2 `~~" in text_of(closed)
    assert "Mara succeeds" in text_of(closed)
    assert controls_of(closed) == {}

    ann.press_in_channel("Ann: What happened?").fill({"": "The hatch holds."})
    assert "**Endurance:** 38 of 40" in ann.slash("sheet").text
    assert " · fulfil: " in ben.slash("sheet").text
    ben.play("Ask for a rest").fill({"": ""})
    gwen.press_in_channel("Gwen: Grant")
    gwen.press_in_channel("Gwen: New test").fill({"Who": "Mara", "What for": "the ladder"})
    gwen.play("More").press("Withdraw Mara’s test")
    end_session(gwen)
    recap = text_of(message_about(discord, "### Recap"))
    assert "The hull is breached." in recap
    assert "The hatch holds." in recap


@pytest.mark.sweep
def test_a_test_with_a_trait_and_a_spend_takes_seven_taps(discord):
    gwen = discord.founder("Endure", "Gwen")
    ann, ben = map(discord.seated, ("Ann", "Ben"))
    gwen.press_in_channel("Start session 1").fill({})
    ann.play("Surprise me"), ben.play("Surprise me")
    [name, _] = (label for label, (_, value) in controls_of(discord.history()[-1]).items() if value)
    discord.server.dice.script(5, 2)
    discord.taps = 0
    gwen.press_in_channel(name)
    traits = ann.press_in_channel("Ann: Roll").form["What applies?"]["component"]["options"]
    ann.fill({"What applies": traits[0]["label"], "How many": "2 Endurance"})
    assert f"{name} succeeds" in discord.text
    assert discord.taps == 7


@pytest.mark.sweep
def test_a_nights_disaster_is_played_to_its_end_from_the_cards(discord):
    answers = {"What has gone wrong": "Deep", "How will you play": "A disaster with no GM"}
    ann, ben = discord.founder("Endure", **answers), discord.seated("Ben")
    ann.press_in_channel("Ann: Choose a scenario").fill({})
    ann.play("Surprise me"), ben.play("Surprise me")
    for _ in range(80):
        cards = [each for each in discord.history() if controls_of(each)]
        if "⏳ **The night is over" in text_of(cards[-1]):
            break
        card, label = next((each, label) for each in cards for label in buttons_of(each, "primary"))
        member = ben if label.startswith("Ben: ") else ann
        if not member.press(label, card).result.modal:
            continue
        if spends := member.form.get("How many points?"):
            discord.server.dice.script(6, 6, 6)
            member.fill({"How many": spends["component"]["options"][:2][-1]["label"]})
        else:
            member.fill({"": "I never go back."})
    else:
        pytest.fail(text_of(cards[-1]))

    [table] = discord.server.site.tables.in_memory().values()
    told = discord.text
    for line in (line for entry in table.live.recent for line in entry.lines):
        if line.weight != "detail" and line.kind != "verdict":
            assert escaped(line.text) in told
    end_session(ann)
    assert "I never go back." in discord.text.partition("### Recap")[2]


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
