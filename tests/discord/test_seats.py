"""Binding a channel, and coming into a seat under the same rules as a device."""

import re

import pytest

from inglenook.core import limits
from tests.support.discord import controls_of


def knocking(member, name):
    member.slash("play").press(name).press("Knock")
    return re.search(r"code is \*\*(\w+)", member.text)[1]


def test_only_a_hosts_own_link_binds_a_channel(discord, server):
    ann = server.host()
    ben, mallory = server.join(ann, "Ben"), discord.member("Mal")
    assert list(controls_of(mallory.slash("play").page)) == ["Bring a campaign here"]
    refusals = {
        server.link(ann.campaign, ben.view()["me"]["id"]): "Only a host",
        ann.link(): "invite link",
        "https://example.org/join#a.b.c": "opens nothing",
    }
    for link, cause in refusals.items():
        assert cause in mallory.play("Bring a campaign").fill({"Your personal": link}).text
    assert discord.history() == []
    assert len(ann.view()["devices"]) == 2

    assert discord.bound_by(ann).text.startswith("**Ann.**")
    assert "The Salt Road" in discord.text


def test_a_released_channel_hears_no_more(discord, server):
    host = server.host()
    ann = discord.bound_by(host)
    discord.settle()
    ann.press("More").press("Release this channel").press("Yes")
    host.play("post", text="Unheard.")
    assert "Unheard" not in discord.text
    assert "No campaign is played" in ann.press_in_channel("Narrate").text


def test_a_host_can_release_the_channel_from_the_web(discord, server):
    host = server.host()
    ben = server.join(host, "Ben")
    discord.bound_by(host)
    assert "release_channel" in host.screen("by-post").text
    assert "release_channel" not in ben.screen("by-post").text
    host.play("release_channel")
    assert "Played in Discord" not in host.screen("by-post").text


def test_a_knock_is_answered_in_discord_or_on_the_web(discord, server):
    host = server.host()
    server.join(host, "Ben"), server.join(host, "Cho")
    ann, ben, cho = discord.bound_by(host), discord.member("Ben"), discord.member("Cho")
    code = knocking(ben, "Ben")
    assert "knocking, as **Ben**" in discord.text
    assert "You are knocking" in ben.slash("sheet").text
    ann.press_in_channel("Answer").press(f"Let in Ben (ben on Discord, {code})")
    assert ben.slash("play").text.startswith("**Ben.**")
    assert "knocking" not in discord.text

    knocking(cho, "Cho")
    host.play("answer_knock", device=host.view()["knocks"][0]["id"], admit=False)
    assert "Take a new seat" in controls_of(cho.slash("play").page)


def test_a_host_answers_a_knock_and_another_player_cannot(discord, server):
    host = server.host()
    server.join(host, "Cho")
    ann, ben = discord.bound_by(host), discord.seated("Ben")
    cho, mallory = discord.member("Cho"), discord.member("Mal")
    knocking(mallory, "Ann"), knocking(cho, "Cho")
    assert not any("Let in" in label for label in controls_of(ben.slash("play").page))
    ann.play("Let in Cho")
    assert cho.slash("play").text.startswith("**Cho.**")


def test_a_knock_cannot_be_turned_to_another_seat_under_the_hosts_finger(discord, server):
    host = server.host()
    server.join(host, "Ben")
    discord.bound_by(host)
    mallory = discord.member("Mal")
    knocking(mallory, "Ben")
    [seen] = host.view()["knocks"]
    mallory.press("Another way in").press("No, a new seat").fill({"Your name": "ann"}).press(
        "Knock"
    )
    assert host.attempt("answer_knock", device=seen["id"]).json()["code"] == "nobody_knocking"


@pytest.mark.sweep
def test_a_passphrase_opens_its_seat_and_guesses_are_limited(discord, server, monkeypatch):
    host = server.host()
    server.join(host, "Ben").ok(f"/api/campaigns/{host.campaign}/passphrase", passphrase="red sand")
    discord.bound_by(host)

    def tries(member, words):
        return member.play("Ben").press("Passphrase").fill({"Your passphrase": words}).text

    assert tries(discord.member("Ben"), "red sand").startswith("**Ben.**")
    monkeypatch.setattr(
        "inglenook.campaign.seats.passphrases._digest", lambda *_: "quick and wrong"
    )
    mallory = discord.member("Mal")
    most = min(limits.GUESSES_PER_SEAT_PER_HOUR, limits.GUESSES_PER_ADDRESS_PER_HOUR)
    answers = [tries(mallory, "blue sand") for _ in range(most + 1)]
    assert "not the passphrase" in answers[0]
    assert "The limit is" in answers[-1]
    assert "blue sand" not in answers[0]


def test_a_host_changes_roles_back_and_forth(discord, server):
    host = server.host()
    ann = discord.bound_by(host)
    for answer in ("Yes", "No", "Yes"):
        ann.play("More").press("Change a player’s roles").fill(
            {"Whose": "Ann", "Are they a GM": answer}
        )
        assert host.view()["me"]["gm"] == (answer == "Yes")


def test_a_member_who_is_signed_out_is_invited_anew(discord, server):
    host = server.host()
    discord.bound_by(host)
    ben = discord.seated("Ben")
    [device] = [each for each in host.view()["devices"] if each["label"] == "ben on Discord"]
    host.play("remove_device", device=device["id"])
    assert "Take a new seat" in controls_of(ben.press_in_channel("Narrate").page)
