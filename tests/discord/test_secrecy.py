"""What the channel and a player are sent never depends on a secret."""

import json

from tests.support.chance import from_noon
from tests.support.discord import make_survivor, simulated_discord, text_of
from tests.support.server import serving

COMMANDS = ("play", "sheet", "list", "odds", "recap", "undo")


def seen(message):
    return json.dumps([text_of(message), [row.to_dict() for row in message.components]])


@from_noon()
def overheard(monkeypatch, database, first, second, note):
    """By reader, all that they are shown while the GM sets two secret targets and Ann fails."""
    heard = {"channel": [], "Hal": [], "Ann": [], "Gwen": []}
    with (
        monkeypatch.context() as patch,
        simulated_discord(patch) as discord,
        serving(database) as server,
    ):
        discord.connect(server)
        # First, since Discord's ids count its messages too, and those depend on timing.
        members = {name: discord.member(name) for name in ("Hal", "Ann", "Gwen")}
        hal = server.host("endure", "Hal")
        gm = server.join(hal, "Gwen")
        discord.bound_by(hal, "Hal")
        ann = discord.seated("Ann")
        link = server.link(gm.campaign, gm.view()["me"]["id"])
        members["Gwen"].play("Gwen").press("Personal link").fill({"Your personal": link})
        hal.play("set_roles", seat=gm.view()["me"]["id"], gm=True)
        hal.play("set_roles", seat=hal.view()["me"]["id"], gm=False)
        ann.press_in_channel("Start session 1").fill({})
        make_survivor(ann, "Mara")

        def look():
            heard["channel"] += map(seen, discord.history())
            for name, member in members.items():
                heard[name] += (seen(member.slash(command).page) for command in COMMANDS)
                heard[name].append(seen(member.play("More").page))

        def gm_plays(type, **fields):
            """What the channel has not yet been told may merge with what follows, or trail it."""
            discord.settle()
            made = gm.play(type, **fields)
            discord.settle()
            return made

        gm_plays("add_note", id="note", kind="place", title="Ford", private=note)
        mara = gm.view()["survivors"][0]["id"]
        test = gm_plays("call_test", id="call", survivors=[mara], target=first, secret=True)
        gm_plays("set_stakes", id="raise", test=test, target=second)
        members["Gwen"].slash("odds").press("Show the channel")
        look()
        heard["Ann"].append(json.dumps(ann.press_in_channel("Ann: Roll").result.modal))
        server.dice.script(2)
        ann.fill({})
        look()
        gm_plays("undo", id="undo")
        gm_plays("end_session", id="end")
        look()
    return heard


def test_campaigns_that_differ_only_in_secrets_look_the_same(tmp_path, monkeypatch):
    one = overheard(monkeypatch, tmp_path / "one.db", 5, 6, "A troll lives here.")
    other = overheard(monkeypatch, tmp_path / "other.db", 7, 19, "It is safe.")
    assert any("a secret target" in text for text in one["channel"])
    for reader in ("channel", "Hal", "Ann"):
        assert one[reader] == other[reader], reader
    assert any("target 19" in text for text in other["Gwen"])
    assert any("Shown by Gwen" in text for text in one["channel"])


def test_a_page_is_dealt_back_with_its_words_until_it_is_deleted(discord, server):
    host = server.host()
    discord.bound_by(host)
    note = host.play("add_note", kind="place", title="Soot Court", body="It drowned my sister.")
    host.play("start_session", present=[host.view()["me"]["id"]])
    host.play("draw")
    assert "Soot Court. It drowned my sister." in discord.text
    host.play("delete_note", note=note)
    assert "sister" not in discord.text
