import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest

from inglenook.plugins import all_games
from tests.support.chronicle import Book

SECRETS = ("hidden-npc", "hidden-plan", "private-text")
MARKUP = "<script>alert(1)</script>"


def with_secrets(game):
    book = Book(game)
    book.start_session()
    extra = {"npc": True} if game == "endure" else {"traits": [{"name": MARKUP, "value": 2}]}
    open_secret = book.send("Gwen", "prepare", command={"name": MARKUP, **extra}, notes=SECRETS[1])
    book.send("Gwen", "reveal", preparation=open_secret)
    book.send("Gwen", "prepare", command={"name": SECRETS[0], **extra})
    book.note("Ford", MARKUP, by="Gwen", private=f"{SECRETS[2]} [[Mill]]")
    book.note("Mill", kind="thread")
    book.note(f"Inn {MARKUP}", kind="thread")
    book.send("Ann", "say", text=MARKUP, narration=True)
    book.send("Ann", "draw")
    return book


def seated(server, book, *players):
    campaign = server.adopt(book)
    return [server.client().enter(server.link(campaign, book.seat(p))) for p in players]


def api(client, path=""):
    return client.get(f"/api/campaigns/{client.campaign}/chronicle{path}")


def text_of(response):
    assert response.status_code == 200, (response.url, response.text)
    if response.headers["content-type"] != "application/zip":
        return response.text
    archive = ZipFile(BytesIO(response.content))
    return "".join(name + archive.read(name).decode() for name in archive.namelist())


def everything(client):
    """Each page and file that the story and the chronicle lead to, and the same through the API."""
    book, story = (f"/c/{client.campaign}/{tab}" for tab in ("chronicle", "story"))
    waiting, seen = (
        [book, story, f"{story}?bookkeeping=on", f"{story}/since", f"{story}/search?q=e"],
        {},
    )
    while waiting:
        address = waiting.pop()
        if address not in seen:
            seen[address] = text_of(client.get(address))
            waiting += map(
                unescape, re.findall(r'href="(/[^"#]*/(?:chronicle|story/)[^"#]*)', seen[address])
            )
    contents = api(client).json()
    paths = ["", "/since", "/prepared", "/search?q=e", "/sessions/1", "/sessions/1/recap"]
    paths += [
        f"/{shelf}/{one['id']}" for shelf in ("notes", "characters") for one in contents[shelf]
    ]
    paths += ["/markdown?secrets=true"]
    return (
        seen | {path: text_of(api(client, path)) for path in paths} | {"view": str(client.view())}
    )


@pytest.mark.parametrize("game", all_games())
def test_secrets_reach_their_author_and_nobody_else(server, game):
    author, *others = seated(server, with_secrets(game), "Gwen", "Gus", "Hana", "Ann")
    own = everything(author)
    for secret in SECRETS:
        assert secret in own["/markdown?secrets=true"]
        assert api(author, f"/search?q={secret}").json()["total"] == 1
        for path in ("/handout", "/markdown", "/sessions/1/recap"):
            assert secret not in text_of(api(author, path))
    for other in others:
        pages = everything(other)
        assert len(pages) > 25
        assert [page for page, text in pages.items() if any(s in text for s in SECRETS)] == []
        assert [api(other, f"/search?q={s}").json()["total"] for s in SECRETS] == [0, 0, 0]
    [mill] = [note["id"] for note in api(author).json()["notes"] if note["title"] == "Mill"]
    backlinks = [api(one, f"/notes/{mill}").json()["backlinks"] for one in (author, others[0])]
    assert list(map(len, backlinks)) == [1, 0]
    pages = [text for text in own.values() if text.lstrip().startswith("<!doctype")]
    assert len(pages) > 15
    assert not any(MARKUP in page for page in pages)


def test_a_secret_target_is_in_a_gms_chronicle_alone(server):
    book = with_secrets("endure")
    sheet = {"background": "a nurse", "traits": ["calm", "tall"], "fault": "proud"}
    goals = [{"name": "Shepherd", "fulfilled_by": "protect someone", "broken_by": "leave them"}]
    book.send("Ann", "make_survivor", name="Mara", goals=goals, **sheet)
    book.send("Gwen", "call_test", everybody=True, target=73, secret=True, about="swim")
    book.play("Ann", next(move for move in book.legal_actions("Ann") if move.type == "roll"))
    gm, host = seated(server, book, "Gwen", "Hana")
    target = re.compile("(target|against) 73")
    assert len(target.findall(api(gm, "/sessions/1").text)) == 2
    assert not any(map(target.search, everything(host).values()))
    assert not any(target.search(text_of(api(gm, path))) for path in ("/handout", "/markdown"))
    assert [api(one, "/search?q=73").json()["total"] for one in (gm, host)] == [2, 0]


def test_a_display_has_no_chronicle(server):
    campaign = server.adopt(with_secrets("endure"))
    display = server.client().enter(server.link(campaign, "display"))
    assert [api(display, path).status_code for path in ("", "/handout")] == [403, 403]


def test_a_session_already_read_follows_play_undo_and_new_names(server):
    book = with_secrets("endure")
    gwen, ann = seated(server, book, "Gwen", "Ann")
    assert "Wolves" not in api(ann, "/sessions/1").text
    gwen.play("keep_obstacle", name="Wolves")
    assert "Wolves" in api(ann, "/sessions/1").text
    gwen.play("undo")
    assert "Wolves" not in api(ann, "/sessions/1").text
    ann.play("rename_seat", seat=book.seat("Ann"), name="Annika")
    assert "Annika" in api(ann, "/sessions/1").json()["chapters"][0]["players"]


@pytest.mark.parametrize("game", all_games())
def test_the_page_to_send_round_needs_nothing_from_anywhere(server, game):
    [ann] = seated(server, with_secrets(game), "Ann")
    response = api(ann, "/handout")
    assert response.headers["content-disposition"].endswith("Session%201%20of%20Salt.html")
    assert "&lt;script&gt;" in response.text
    assert not re.search(r"<script|<link|href=|src=|url\(|@import", response.text)


def test_only_a_host_exports_and_the_importer_is_seated_as_one(server):
    host, gm = seated(server, with_secrets("endure"), "Hana", "Gwen")
    address = f"/api/campaigns/{host.campaign}/export"
    assert gm.get(address).status_code == 403
    file = text_of(host.get(address))
    assert all(secret in file for secret in SECRETS)
    assert '"device"' not in file
    assert host.post("/api/imports", content=file).status_code == 403

    owner = server.client().enter(server.owner_link)
    refusal = owner.post("/api/imports", content=file[:-20]).json()
    assert (refusal["code"], len(owner.get("/api/campaigns").json())) == ("cut_short", 1)
    owner.campaign = owner.post("/api/imports", content=file).json()["campaign"]
    owner.cookies.delete("inglenook_owner")
    assert owner.campaign != host.campaign
    assert owner.view()["me"] == host.view()["me"]
    assert owner.view()["journal"][1:] == host.view()["journal"][:29]


@pytest.mark.parametrize("game", all_games())
def test_a_written_house_rule_shows_with_the_settings_and_in_how_to_play(server, game):
    book = Book(game)
    book.note("Last words", "Whoever falls says one thing more.", kind="house_rule")
    book.note("Vexmoor rule", kind="house_rule", by="Gwen", private="Not yet.")
    ben = server.client().enter(server.link(server.adopt(book), book.seat("Ben")))
    for screen in ("settings", "rules"):
        page = ben.screen(screen).text
        assert ("Whoever falls says one thing more." in page, "Vexmoor" in page) == (True, False)
