"""Channels as they really are: private, archived, and full of talk."""

import time

import pytest
from discord import PermissionOverwrite

from tests.support.discord import a_duel, controls_of, text_of
from tests.support.waiting import eventually


def test_a_private_channel_says_what_to_grant_and_then_catches_up(discord, server, monkeypatch):
    monkeypatch.setattr("inglenook.delivery.courier.FIRST_RETRY_SECONDS", 600)
    host, ann = server.host(), discord.member("Ann")
    overwrites = {
        discord.guild.default_role: PermissionOverwrite(view_channel=False),
        ann.actor: PermissionOverwrite(view_channel=True),
    }
    backend, bot = discord.env.backend, discord.env.bot.user.id
    backend.get_guild(discord.guild.id).members[bot].role_ids.clear()
    discord.channel = discord.call(discord.guild.create_text_channel, "ours", overwrites=overwrites)
    assert "add the bot and allow it View Channel" in ann.slash("play").text
    discord.bound_by(host)
    host.play("post", text="Unheard so far.")
    # Until nothing is on its way, and the queue is put off for long.
    eventually(lambda: max(server.site.tables.store.outbox.heads().values()) > time.time() + 300)
    assert "may not write in that channel" in host.screen("by-post").text
    assert "add the bot and allow it View Channel" in ann.slash("play").text

    discord.call(backend.delete_overwrite, discord.channel.id, discord.guild.id)
    assert "add the bot" not in ann.slash("play").text
    assert "Unheard so far." in discord.text


def test_an_edit_reaches_an_archived_thread(discord, server):
    host, ann, env = server.host(), discord.member("Ann"), discord.env
    thread = discord.call(env.backend.create_thread, discord.channel.id, "Tonight", ann.actor.id)
    [discord.channel] = discord.channel.threads
    discord.bound_by(host)
    post = host.play("post", text="Dawn.")
    before = [message.id for message in discord.history()]
    thread.thread_metadata.archived = True
    host.play("edit_post", post=post, text="Dusk.")
    assert "> Dusk." in discord.text
    assert [message.id for message in discord.history()] == before


@pytest.mark.sweep
def test_a_roll_and_an_offer_come_below_the_talk_and_the_old_card_goes(discord):
    ann, ben, cho = a_duel(discord)
    ann.press_in_channel("Moh: Sword 4").press_in_channel("Ann: I’m ready")
    ben.press_in_channel("Ila: Sly 2")
    discord.server.dice.script(6, 6, 2, 1, 3, 2)
    for member, label, news in (
        (ben, "Ben: Ready: roll", "Moh won with 2 successes"),
        (ann, "Ann: Offer as Moh, aloud", "Moh offered"),
    ):
        discord.settle()
        talk = cho.say("Did anyone order food?")
        member.press_in_channel(label)
        [card] = filter(controls_of, discord.history())
        assert card.id > talk.id
        assert news in text_of(card)
        assert discord.text.count("The last waterskin") == 1
