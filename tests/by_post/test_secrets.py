"""The bytes of a player's notices, and of the channel, never depend on a secret."""

from tests.support.by_post import Group
from tests.support.chance import from_noon
from tests.support.server import serving
from tests.support.services import WEBHOOK


@from_noon()
def sent_out(database, outside, target, hidden):
    """All that leaves the server while the GM keeps secrets, Ann fails, and it is undone."""
    outside.requests.clear()
    with serving(database) as server:
        group = Group(server)
        gwen = group.gwen
        phones = [outside.subscriber().subscribe(c) for c in (group.ann, group.ben)]

        def settled(made):
            group.settle()
            return made

        settled(gwen.play("connect_webhook", address=WEBHOOK))
        gwen.play("add_note", kind="thread", title=hidden, private=hidden)
        gwen.play("prepare", command={"name": hidden}, notes=hidden)
        settled(gwen.play("set_pace"))
        test = settled(group.call_test(target=target, secret=True))
        settled(gwen.play("set_stakes", test=test, target=target + 1))
        settled(gwen.play("nudge", seat=group.seats["Ann"]))
        settled(gwen.play("post", text="Well, @Ben?"))
        server.dice.script(2, 2)
        settled(group.roll().raise_for_status())
        settled(gwen.play("undo"))
        settled(group.roll().raise_for_status())
        journal = [line["text"] for e in gwen.view()["journal"] for line in e["sentences"]]
        settled(gwen.play("end_session"))
    to_discord = [r for r in outside.requests if r.headers["host"] == "discord.com"]
    channel = [(request.method, request.body.decode()) for request in to_discord]
    return channel, [phone.notices for phone in phones], journal


def test_campaigns_that_differ_only_in_their_secrets_send_the_same(tmp_path, outside):
    channel, notices, journal = sent_out(tmp_path / "one.db", outside, 6, "Wolves")
    assert all(words in str(channel) for words in ("secret target", "Undone", "Recap"))
    assert all(notices)
    *other, other_journal = sent_out(tmp_path / "other.db", outside, 18, "A bear in the barn")
    assert other == [channel, notices]
    assert other_journal != journal
