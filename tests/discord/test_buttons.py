"""Off the straight path: stale buttons, double clicks, bad answers, restarts and crowds."""

import asyncio
import re
from threading import Event

import pytest

from inglenook.discord import answering
from inglenook.table.table import DiceAndClock
from tests.support.discord import a_duel, controls_of, make_character, text_of
from tests.support.server import serving
from tests.support.waiting import eventually


def actions(discord):
    [table] = discord.server.site.tables.in_memory().values()
    return [entry.id for entry in table.live.recent]


def press_as_drawn(member, label, message):
    """A press that left their screen before the bot's edit reached it."""
    address, _ = controls_of(message)[label]
    discord = member.discord
    press = answering.Press(member.actor.id, "", "", str(discord.channel.id), address)
    return answering.answer(discord.env.bot.services, press).text


@pytest.mark.sweep
def test_another_players_button_changes_nothing(discord):
    ann, _, cho = a_duel(discord)
    before = actions(discord)
    for member in (cho, ann):
        assert member.press_in_channel("Ila: Sly 2").text == "That button is Ben’s."
        assert member.page.flags.ephemeral
    assert actions(discord) == before


@pytest.mark.sweep
def test_a_second_click_counts_once_and_a_later_one_again(discord):
    ann, *_ = a_duel(discord)
    hand = ann.slash("play").page
    ann.press("Sword 4")
    before = actions(discord)
    assert "already" in press_as_drawn(ann, "Sword 4", hand)
    assert actions(discord) == before
    ann.press("Take back Sword").press("Sword 4")
    assert "4 dice" in discord.text


def test_a_repeatable_move_is_not_made_twice_by_a_double_click(discord):
    ann = discord.founder("Persistent Fantasy")
    ann.press_in_channel("Start session 1").fill({})
    table = discord.history()[-1]
    ann.press("Draw", table)
    before = actions(discord)
    assert "already" in press_as_drawn(ann, "Draw", table)
    assert actions(discord) == before
    ann.press_in_channel("Draw")
    assert discord.text.count("The oracle says") == 8


@pytest.mark.sweep
def test_a_stale_form_changes_nothing_and_hands_its_words_back(discord):
    ann, ben, _ = a_duel(discord)
    ben.play("Sly 2…")
    ann.slash("undo").press("Yes")
    before = actions(discord)
    ben.fill({"How": "I feint left"})
    assert "moved on" in ben.text
    assert "> I feint left" in ben.text
    assert actions(discord) == before
    assert "At stake" not in text_of(discord.history()[-1])


def test_a_form_stays_good_while_the_tables_message_moves_down(discord):
    ann, ben = discord.founder("Persistent Fantasy"), discord.seated("Ben")
    ann.press_in_channel("Narrate")
    ben.slash("narrate").fill({"What happens": "Dawn."})
    discord.settle()
    ann.fill({"What happens": "Noon."})
    assert "> Noon." in discord.text


def test_a_refused_form_keeps_what_was_typed(discord):
    ann = discord.founder("Persistent Fantasy")
    ann.press_in_channel("Start session 1").fill({})
    traits = {"Trait 1": "Sword four", "Trait 2": "Shaman 3", "Trait 3": "Sly 2"}
    ann.play("Make a character").fill({"Name": "Moh", **traits})
    assert "Trait 1: give a name and then a number" in ann.text
    ann.press("Change").fill({"Trait 1": "Sword 4"}).press("Make a character")
    assert "**Shaman 3:**" in ann.slash("sheet").text


def test_a_long_form_goes_on_in_a_second(discord):
    gwen = discord.founder("Endure", "Gwen")
    ann = discord.seated("Ann")
    gwen.press_in_channel("Start session 1").fill({})
    sentence = {"I used to be": "a nurse", "I am": "calm", "and": "stubborn", "but": "proud"}
    ann.play("Make a survivor…").press("Change").fill({"My name": "Mara", **sentence})
    ann.press("A skill").fill({"All I had": "a flare"}).press("Make a survivor")
    assert "**Carries:** a flare" in ann.slash("sheet").text


@pytest.mark.sweep
def test_a_hand_follows_the_table(discord):
    ann, ben, _ = a_duel(discord)
    ben.slash("play")
    ben.press("Sly 2")
    ann.play("Sword 4").press("I’m ready")
    discord.settle()
    eventually(lambda: "Ready: roll" in controls_of(ben.page))


def test_a_hand_shows_a_change_that_comes_while_it_is_being_redrawn(discord, server, monkeypatch):
    host = server.host()
    ann, seat = discord.bound_by(host), host.view()["me"]["id"]
    drawn, may_go = Event(), {"Bea": Event(), "Cat": Event()}

    def held_back(services, press):
        page = answering.answer(services, press)
        for name in (name for name in may_go if name in page.text):
            drawn.set()
            may_go[name].wait(60)
        return page

    monkeypatch.setattr("inglenook.discord.client.answer", held_back)
    for name in may_go:
        host.play("rename_seat", seat=seat, name=name)
        discord.settle()
        eventually(drawn.is_set)
    for name, gate in may_go.items():
        gate.set()
        eventually(lambda name=name: name in ann.text)


@pytest.mark.sweep
def test_buttons_and_open_forms_outlast_a_restart(offline_discord, tmp_path):
    with serving(tmp_path / "club.db") as server:
        discord = offline_discord.connect(server)
        ann, ben, _ = a_duel(discord)
        ben.play("Sly 2…")
        conflict = discord.history()[-1]
    with serving(tmp_path / "club.db", DiceAndClock()) as server:
        discord.follow(server)
        ann.press("Moh: Sword 4", conflict)
        ben.fill({"How": "I feint left"})
        edited = discord.history()[-1]
        assert edited.id == conflict.id
        assert "Sword 4" in text_of(edited)
        assert "I feint left" in text_of(edited)


def test_a_slow_table_is_answered_in_time_all_the_same(discord, monkeypatch):
    ann = discord.founder("Persistent Fantasy")
    wait, already = asyncio.wait, -1

    async def out_of_time(tasks, timeout=None, **options):
        """SimCord's clock stands still while a thread works, so no real wait would end."""
        return None if timeout == already else await wait(tasks, timeout=timeout, **options)

    with monkeypatch.context() as slowed:
        slowed.setattr("inglenook.discord.client.ANSWER_SECONDS", already)
        slowed.setattr(asyncio, "wait", out_of_time)
        assert "slow to answer" in ann.slash("narrate").text
    ann.press("Narrate").fill({"What happens": "Dusk."})
    assert "> Dusk." in discord.text


def test_players_text_pings_nobody_and_forges_nothing(discord):
    ann, ben = discord.founder("Persistent Fantasy"), discord.seated("Ben")
    ann.press_in_channel("Start session 1").fill({})
    make_character(ann, f"**@everyone** <@{ben.actor.id}>")
    make_character(ben, "# Ila")
    ann.play("New conflict").fill({"Against": "# Ila", "What is at stake": "x\n### Ben won\n||y||"})
    ben.slash("narrate").fill({"What happens": f"@here <@{ann.actor.id}>\n### Recap"})
    shown = "\n".join([discord.text, ann.slash("sheet").text, ann.slash("list").text])
    for forged in ("@everyone", "@here", f"<@{ben.actor.id}>", "\n### Ben", "\n### Recap", "||y"):
        assert forged not in shown
    posts = [r.json for r in discord.env.http_requests if r.path.endswith("/messages")]
    assert posts
    assert all(post["allowed_mentions"] == {"parse": [], "users": []} for post in posts)


@pytest.mark.sweep
def test_a_pause_names_nobody_and_anyone_carries_on(discord):
    _, ben, cho = a_duel(discord)
    before = actions(discord)
    cho.slash("pause")
    assert actions(discord) == before
    assert "Cho" not in text_of(discord.history()[-1])
    assert list(controls_of(ben.slash("play").page)) == ["Carry on"]
    ben.press_in_channel("Carry on")
    assert "paused" not in discord.text


@pytest.mark.sweep
def test_a_conflict_of_twenty_is_one_card_and_long_menus_turn_pages(discord, server):
    host = server.host()
    ann = discord.bound_by(host)
    ann.press_in_channel("Start session 1").fill({})
    make_character(ann, "Moh")
    traits = [{"name": f"Knife of the number {n}", "value": 2} for n in range(8)]
    mob = [host.play("create_npc", description=f"bandit {n}", traits=traits) for n in range(30)]
    ann.play("New conflict")
    ann.pick("Against", [f"bandit {n}" for n in range(18)]).press("Next")
    ann.pick("Against", ["bandit 29"]).press("New conflict")
    fighters = host.view()["conflict"]["fighters"]
    assert len(fighters) == 20
    assert mob[29] in fighters
    for id in list(fighters)[1:]:
        for trait in host.view()["tonight"][id]["traits"][:3]:
            host.play("invoke", character=id, trait=trait["id"])
    assert discord.text.count("*Knife of the number 2 2*") == 19
    [conflict] = filter(controls_of, discord.history())
    assert all(f"**bandit {n}** " in text_of(conflict) for n in (*range(18), 29))
    ann.slash("play").press("More").press("Next")
    ann.play("Moh: Sword 4").press("Ready: roll")
    assert "🎲" not in (rolled := text_of(discord.history()[-1]))
    assert all(re.search(rf"bandit {n}\*\* \(Ann\) · \W*\d", rolled) for n in (*range(18), 29))


def test_a_long_recap_is_split_and_never_cut(discord, server):
    host = server.host()
    ann = discord.bound_by(host)
    ann.press_in_channel("Start session 1").fill({})
    words = [f"word{n}" for n in range(1500)]
    host.play("post", text=" ".join(words))
    host.play("end_session")
    history = [text_of(message) for message in discord.history()]
    recap = history[next(n for n, text in enumerate(history) if "### Recap" in text) : -1]
    assert len(recap) > 2
    assert re.findall(r"word\d+", " ".join(recap)) == words
    pages = [ann.slash("recap").text]
    while "Next" in controls_of(ann.page):
        pages.append(ann.press("Next").text)
    assert pages == recap


@pytest.mark.sweep
def test_at_a_slow_pace_only_the_awaited_are_pinged(discord):
    ann, ben, _ = a_duel(discord)
    assert "<@" not in discord.text
    ann.slash("play").press("More").press("Play by post")
    ann.play("Sword 4").press("I’m ready")
    discord.server.dice.script(6, 6, 2, 1, 3, 2)
    ben.play("Sly 2").press("Ready: roll")
    [call] = [message for message in discord.history() if "<@" in message.content]
    assert [user.id for user in call.mentions] == [ann.actor.id]
    assert "to offer an outcome" in call.content


@pytest.mark.sweep
def test_at_a_slow_pace_a_mention_pings_and_a_nudge_is_seen_to_have_gone(discord):
    ann, _, cho = a_duel(discord)
    ann.slash("narrate", text="Well, @Cho?")
    assert "<@" not in discord.text
    ann.play("More").press("Play by post")
    ann.slash("narrate", text="What does Tam do, @Cho?")
    [call] = [message for message in discord.history() if "mentioned" in message.content]
    assert [user.id for user in call.mentions] == [cho.actor.id]
    assert "for Ben. Nudged." in cho.play("More").press("Nudge Ben").text


def test_undo_says_when_there_is_nothing_to_undo_and_a_second_pause_does_not_carry_on(discord):
    ann = discord.founder("Persistent Fantasy")
    assert ann.slash("undo").text == "There is nothing to undo."
    ann.slash("pause").slash("pause")
    assert "paused" in discord.text


@pytest.mark.sweep
def test_a_text_too_long_for_a_form_is_never_cut_to_fit_and_can_be_undone(discord, server):
    host = server.host("persistent_fantasy")
    host.play("start_session", present=[host.view()["me"]["id"]])
    host.play("note_situation", text="The rain goes on. " * 300)
    ann = discord.bound_by(host)
    ann.slash("play").press("More…").press("Note the situation")
    assert not ann.result.modal
    assert "4,000 characters" in ann.text
    assert "Undo this? “The rain goes on." in ann.slash("undo").text
    assert "Undone" in ann.press("Yes").discord.text


@pytest.mark.sweep
def test_a_table_with_many_lines_and_veils_can_still_be_joined(discord, server):
    host = server.host("endure")
    for number in range(25):
        host.play("add_boundary", kind="line", text=f"{number} {'no spiders ' * 17}")
    discord.bound_by(host)
    assert "Ben" in discord.seated("Ben").text
