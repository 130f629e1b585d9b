"""The Story tab and the chronicle through the server: pages, time zones and deleted words."""

import re
from datetime import UTC, datetime

import pytest

from inglenook.campaign.chronicle.version import version_of
from inglenook.table.outbox.channel import recap_of
from inglenook.table.table import DiceAndClock
from tests.campaign.test_words import COMMONMARK, seen
from tests.support.chance import from_noon
from tests.support.chronicle import Book, chronicle_of
from tests.support.routes import every_address
from tests.support.server import serving
from tests.web.test_chronicle import api, seated, text_of
from tests.web.test_endure_screens import CLOCK, read


def posts_on(page):
    return [int(number) for number in re.findall(r">Post (\d+)</p>", text_of(page))]


@pytest.mark.sweep
def test_the_tab_opens_where_each_last_read_and_its_pages_hold_every_post_once(server):
    book = Book()
    for number in range(1, 501):
        book.send("Ann", "post", text=f"Post {number}")
    ben, gwen = seated(server, book, "Ben", "Gwen")
    ben.play("mark_read", place=250)
    assert {250, 251} < set(posts_on(ben.screen("story"))) < set(range(150, 450))
    assert posts_on(gwen.screen("story"))[0] == 1
    assert posts_on(gwen.screen("story?latest=true"))[-1] == 500
    for view in ("", "&bookkeeping=on"):
        pages = [ben.screen(f"story?at={at}{view}") for at in (1, 181, 391)]
        assert {number for page in pages for number in posts_on(page)} == set(range(1, 501))
        assert all(sorted(set(posts_on(page))) == posts_on(page) for page in pages)


@pytest.mark.sweep
def test_a_deleted_posts_words_are_on_no_page_and_in_no_file(server):
    book = Book()
    book.start_session()
    ids = {"number": 1, "character": book.survivor("Ann", "Mara"), "note": book.note("Ford")}
    post = book.send("Ann", "post", text="Mara regrets zugzwang.")
    ann, hana = seated(server, book, "Ann", "Hana")

    def holding_it():
        addresses = every_address("endure", campaign=hana.campaign, picture="none", **ids)
        answers = (hana.get(a, params={"q": "regrets"}) for a in addresses)
        fine = (answer for answer in answers if answer.status_code == 200)
        return {
            answer.url.path.rpartition("/")[2] for answer in fine if "zugzwang" in text_of(answer)
        }

    everywhere = {"story", "1", "view", "search", "recap", "handout", "markdown", "export"}
    assert holding_it() >= everywhere
    ann.play("delete_post", post=post)
    assert holding_it() == set()


@pytest.mark.parametrize(
    ("zone", "day", "time"),
    [
        ("America/Los_Angeles", "9 January 2026", "19:30"),
        ("Asia/Tokyo", "10 January 2026", "12:30"),
    ],
)
def test_pages_and_files_are_dated_in_the_viewers_zone(tmp_path, zone, day, time):
    evening = DiceAndClock(now=lambda: datetime(2026, 1, 10, 3, 30, tzinfo=UTC))
    with serving(tmp_path / "zoned.db", evening) as server:
        ann = server.host()
        ann.cookies["inglenook_zone"] = zone
        ann.play("start_session", present=[ann.view()["me"]["id"]])
        ann.play("post", text="Dusk.")
        pages = map(ann.screen, ("story", "story?bookkeeping=on", "story/sessions/1"))
        files = (api(ann, path) for path in ("/sessions/1/recap", "/handout", "/markdown"))
        for answer in (*pages, *files, ann.get("/")):
            assert set(re.findall(r"\d+ January 2026", text_of(answer))) == {day}, answer.url
        assert f">{time}</time>" in ann.screen("story").text
        ann.cookies["inglenook_zone"] = "Middle/Earth"
        assert ann.screen("story").status_code == 200


def test_the_catch_up_tells_who_is_dead_and_shows_the_list(server):
    book = Book("persistent_fantasy")
    book.start_session(["Hana", "Ann", "Gwen"])
    book.hero("Ann", "Moh"), book.hero("Hana", "Ila")
    book.send("Hana", "add_entry", character="Moh", player=book.seat("Ann"))
    book.send("Hana", "mark_out", character="Ila", for_good=True)
    book.end_session()
    [ben] = seated(server, book, "Ben")
    words = " ".join(re.sub("<.*?>", " ", text_of(ben.screen("story/since"))).split())
    assert (
        "Where they stand now Moh On the list: 1 entry, under Ann Ila Dead The list 1. Moh" in words
    )


def test_notes_alone_are_offered_for_obsidian(server):
    book = Book()
    book.note("Ford")
    [ann] = seated(server, book, "Ann")
    assert "/chronicle/markdown" in text_of(ann.screen("story/search"))


def test_the_chronicles_version_moves_for_a_secrets_author_alone(server):
    book = Book()
    note = book.note("Ford")
    (gwen,) = seated(server, book, "Gwen")

    def marks():
        table = server.site.tables.open(gwen.campaign)
        return [version_of(table.live, table.viewer(book.seat(name))) for name in ("Gwen", "Ann")]

    for type, fields in [
        ("prepare", {"command": {"name": "Wolf"}}),
        ("write_privately", {"note": note, "text": "Mine"}),
        ("add_note", {"kind": "place", "title": "Lair", "private": "Mine"}),
    ]:
        before = marks()
        gwen.play(type, **fields)
        assert [old == new for old, new in zip(before, marks(), strict=True)] == [False, True]


@from_noon()
def posts_as_heard(database, listener, secret):
    """Gwen prepares something by that name. The posts link to "Wolf" and "Lair", whatever it is."""
    book = Book()
    book.start_session()
    book.send("Gwen", "prepare", command={"name": secret, "npc": True})
    book.note(f"{secret} lair", by="Gwen", private="Bones")
    for player in ("Gwen", "Ann"):
        book.send(player, "post", text="Is there a [[Wolf]] in the [[Wolf lair]]?")
    ids = {"number": 1, "character": book.survivor("Ann", "Mara"), "note": book.note("Ford")}
    with serving(database) as server:
        [client] = seated(server, book, listener)
        addresses = every_address("endure", campaign=client.campaign, picture="none", **ids)
        query = {"q": "wolf"}
        heard = [read(client.get(a, params=query)) for a in addresses if "/export" not in a]
        device = client.view()["devices"][0]["id"]
        noise = re.compile("|".join([CLOCK, device]))
    return [noise.sub("", text) for text in heard]


def test_no_byte_of_a_post_depends_on_anothers_secret(tmp_path):
    for listener, alike in (("Hana", True), ("Gwen", False)):
        one, other = (
            posts_as_heard(tmp_path / (listener + s), listener, s) for s in ("Wolf", "Bear")
        )
        assert sum("Is there a" in text for text in one) >= 5
        differing = [
            set(a.splitlines()) ^ set(b.splitlines())
            for a, b in zip(one, other, strict=True)
            if a != b
        ]
        assert (not differing) == alike, differing


def test_any_past_session_can_be_sent_round(server):
    book = Book()
    for words in ("The first night.", "The second night."):
        book.start_session()
        book.send("Ann", "post", text=words)
        book.end_session()
    [ann] = seated(server, book, "Ann")
    assert "/handout?session=1" in ann.screen("story/sessions/1").text
    nights = (api(ann, f"/handout{query}").text for query in ("?session=1", ""))
    assert [re.findall(r"The (\w+) night", page) for page in nights] == [["first"], ["second"]]
    assert api(ann, "/handout?session=3").status_code == 404


@pytest.mark.parametrize("screen", ["story", "story/search", "chronicle", "rules", "manual"])
def test_a_page_for_reading_has_no_footer_of_the_last_action(server, screen):
    assert 'id="latest"' not in text_of(server.host().screen(screen))


def test_the_last_action_and_undo_are_only_where_there_is_play(server):
    book = Book()
    book.start_session()
    (hana,) = seated(server, book, "Hana")
    playing = ["table", "settings", "oracle"]
    reading = ["story", "story/search", "rules", "manual", "safety", "devices", "notices", "invite"]
    has_it = [name for name in playing + reading if 'id="latest"' in text_of(hana.screen(name))]
    assert has_it == playing


def test_words_typed_anywhere_in_a_session_reach_each_of_its_recaps_as_typed(server):
    places = ("situation", "stakes", "how", "offer", "post", "summary")
    typed = {place: f"12. [OOC]: 2*3 and 4*5 >:( <{place}> `a` #1." for place in places}
    book = Book("persistent_fantasy")
    book.start_session(["Hana", "Ann"])
    book.hero("Hana", "Ila"), book.hero("Ann", "Moh")
    book.send("Ann", "note_situation", text=typed["situation"])
    book.send("Ann", "open_conflict", sides=["Moh", "Ila"], stakes=typed["stakes"])
    book.send("Ann", "invoke", character="Moh", trait="Wits", how=typed["how"])
    book.send("Hana", "invoke", character="Ila", trait="Wits")
    book.dice.script(6, 6, 1, 1)
    book.send("Hana", "roll", anyway=True)
    book.send("Ann", "make_offer", text=typed["offer"])
    book.send("Hana", "accept_offer")
    book.send("Ann", "post", text=typed["post"])
    book.send("Hana", "end_session", summary=typed["summary"])
    [ben] = seated(server, book, "Ben")
    pages = [*map(ben.screen, ("story", "story/since", "story/sessions/1")), api(ben, "/handout")]
    marked_up = text_of(api(ben, "/markdown")), recap_of(chronicle_of(book), 1)
    shown = [*map(seen, [*map(text_of, pages), *map(COMMONMARK.render, marked_up)])]
    for number, text in enumerate([*shown, text_of(api(ben, "/sessions/1/recap"))]):
        assert [place for place in places if typed[place] not in text] == [], number
