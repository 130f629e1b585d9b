"""Every page passes axe at WCAG 2.2 AA and suits a thumb, and both games play by keyboard."""

import pytest
from playwright.sync_api import expect

from inglenook.games.endure import SetAdvancement, demo as endure
from inglenook.games.persistent_fantasy import demo as persistent_fantasy
from tests.support import endure as survivors
from tests.support.accessibility import Keyboard, faults_of
from tests.support.browser import live, tap, uncovered, visit
from tests.support.fantasy import moh_beats_ila, three_heroes
from tests.support.fantasy_screens import sit_down
from tests.support.pictures import upload
from tests.support.routes import every_address

DEMOS = {"endure": (endure.play, "Gwen"), "persistent_fantasy": (persistent_fantasy.play, "Ann")}
UNBROKEN = "Wolfeschlegelsteinhausenbergerdorff" * 5


@pytest.fixture
def audit():
    """Collects the faults of every page that it is shown, so that one run lists them all."""
    faults = []
    yield lambda page, what="": faults.extend(f"{what or page.url}: {f}" for f in faults_of(page))
    assert not faults, "\n".join(dict.fromkeys(faults))


def test_the_audit_finds_what_is_wrong(devices):
    page = devices.open("about:blank")
    page.set_content("""<meta name="color-scheme" content="light dark">
      <body style="background: Canvas"><button style="all: unset"></button>
      <p style="width: 400px; color: #222">Dusk</p>""")
    found = {fault.partition(":")[0] for fault in faults_of(page)}
    assert {"under 44 px", "scrolls sideways", "dark color-contrast", "html-has-lang"} <= found
    assert "color-contrast" not in found


@pytest.mark.sweep
@pytest.mark.parametrize("game", DEMOS)
def test_every_screen_of_a_table_in_mid_play(server, devices, audit, game):
    play, host = DEMOS[game]
    demo = play()
    campaign = server.adopt(demo)
    link = server.link(campaign, demo.seat(host))
    client = server.client().enter(link)
    client.play("add_seat", name=UNBROKEN)
    client.play("add_boundary", kind="veil", text=UNBROKEN)
    note = client.play("add_note", kind="place", title=UNBROKEN, body="Past the [[Ford]].")
    character = client.get(f"/api/campaigns/{campaign}/chronicle").json()["characters"][0]["id"]
    ids = {"character": character, "note": note, "picture": upload(client).json()["id"]}
    queries = {"search": "?q=ford", "sheet": f"?subject={character}"}

    # All at once, since the server hangs up on a connection that idles through an audit.
    answers = {p: client.get(p) for p in every_address(game, campaign=campaign, number=1, **ids)}
    page, seen = devices.open(link), set()
    for path, answer in answers.items():
        assert not answer.is_server_error, path
        if campaign not in path or not answer.is_success or not answer.text.startswith("<!doctype"):
            continue
        seen.add(screen := path.rpartition("/")[2])
        if "content-disposition" in answer.headers:
            page.goto("about:blank")
            page.set_content(answer.text)
        else:
            page.goto(server.url + path + queries.get(screen, ""))
        audit(page, path)
    assert {"table", "display", "invite", "handout", "search", note, character} <= seen


@pytest.mark.sweep
@pytest.mark.parametrize("game", DEMOS)
def test_each_kind_of_sheet_over_a_stage_in_mid_play(server, devices, audit, game):
    play, host = DEMOS[game]
    demo = play()
    page = live(devices.open(server.link(server.adopt(demo), demo.seat(host))))
    openers = page.locator("[data-sheet]").filter(visible=True)
    addresses = openers.evaluate_all("(all) => all.map((each) => each.dataset.sheet)")
    assert addresses
    for address in {each.partition("/")[0]: each for each in addresses}.values():
        page.locator(f'[data-sheet="{address}"]').first.press("Enter")
        expect(page.locator("#sheet[open]:not([aria-busy])")).to_be_visible()
        audit(page, address)
        page.go_back()


@pytest.mark.sweep
def test_the_pages_outside_a_table(server, devices, audit):
    host = server.host(campaign=UNBROKEN, name=UNBROKEN)
    host.play("add_boundary", kind="line", text="Spiders")
    page = devices.open(host.link())
    tap(page, UNBROKEN[:20], exact=False)
    expect(page.get_by_text("Knocking as")).to_be_visible()
    audit(page)
    page.goto(server.owner_link)
    expect(page.get_by_text("Your campaigns")).to_be_visible()
    audit(page)
    host.ok(f"/api/campaigns/{host.campaign}/passphrase", passphrase="eels in the ford")
    for screen in ("seat", "invitation", f"invitation?name={UNBROKEN}"):
        page.goto(f"{server.url}/c/{host.campaign}/{screen}")
        audit(page)
    for path in ("/odds", "/join#mistyped", "/c/nowhere/table"):
        page.goto(server.url + path)
        audit(page)


@pytest.mark.sampled
@pytest.mark.parametrize("game", ["Endure", "Persistent Fantasy"])
def test_a_lesson_and_its_coach(server, devices, audit, game):
    page = devices.open(server.url)
    tap(page, f"Learn {game}", exact=False)
    expect(live(page).locator("#coach")).to_be_visible()
    audit(page)


@pytest.mark.sweep
def test_endure_as_a_player_sees_it(server, devices, audit):
    table = survivors.Table()
    mara = table.survivor("Ann", UNBROKEN, items=["a rope"], climbing=2)
    table.roll(table.call(mara))
    table.call(mara, secret=True, obstacles=["thin ice"])
    table.play("Gwen", SetAdvancement())
    ann, ben = sit_down(server, devices, table, "Ann", "Ben")
    audit(ann)
    audit(visit(ann, "sheet"))
    audit(visit(ben, "create"))
    tap(ben, "2. Skills")
    tap(ben, "One of my own")
    audit(ben)
    tap(ben, "3. Goals")
    tap(ben, "Write my own")
    audit(ben)
    visit(ben, "oracle-import").get_by_label("Paste a list").fill("Weather\n1-5 Sleet\n6 Sun")
    tap(ben, "Preview")
    expect(ben.get_by_text("Add to the oracle")).to_be_visible()
    audit(ben)


@pytest.mark.sweep
def test_persistent_fantasy_from_an_offer_to_the_next_cast(server, devices, audit):
    table = moh_beats_ila(three_heroes())
    audit(sit_down(server, devices, table), "making an offer")
    table.offer("Moh")
    audit(sit_down(server, devices, table, "Ben"), "answering it")
    table.accept_offer(by="Ben")
    table.end_session()
    page = sit_down(server, devices, table)
    audit(page, "gathering")
    tap(page, "Start session 2")
    expect(page.locator("#cast")).to_be_visible()
    audit(page, "casting")
    tap(page, "Pause")
    expect(page.locator("#pause")).to_be_visible()
    audit(page, "paused")


def told(keys, text):
    """The table has answered, and the focus has survived that."""
    expect(keys.page.locator("#latest")).to_contain_text(text)
    # A sheet hands the focus back once the browser has stepped back in its history.
    uncovered(keys.page)
    keys.focus()


def test_a_test_is_played_by_keyboard_alone(server, devices):
    table = survivors.Table()
    table.survivor("Ann", "Mara")
    gm, ann = map(Keyboard, sit_down(server, devices, table, "Gwen", "Ann"))
    ann.use("Ask for a test")
    told(ann, "Mara asks for a test")
    expect(gm.page.locator("#latest")).to_contain_text("Mara asks for a test")
    gm.use("Set Mara’s test")
    expect(gm.page.get_by_role("radio", name="6 medium")).to_be_visible()
    gm.use("6 medium", "ArrowLeft")
    gm.use("Set the stakes")
    told(gm, "Target 4")
    told(ann, "Target 4")
    ann.use("slender", "Space", by="Shift+Tab")
    ann.use("Spend 0", "ArrowRight")
    ann.press("ArrowRight")
    told(ann, "will spend 2")
    server.dice.script(3, 1)
    ann.use("Spend 2 and roll")
    told(ann, "Mara succeeds")
    told(gm, "Mara succeeds")
    ann.use("Pause", by="Shift+Tab")
    expect(gm.page.locator("#pause")).to_be_visible()
    assert gm.press("Tab") == "Carry on"


@pytest.mark.sweep
def test_a_conflict_is_played_by_keyboard_alone(server, devices):
    ann, ben = map(Keyboard, sit_down(server, devices, three_heroes(), "Ann", "Ben"))
    ann.use("New conflict")
    expect(ann.page.locator("#open-conflict")).to_be_visible()
    ann.use("Tam", "Tab")
    ann.use("Ila", "Space")
    ann.use("Open the conflict")
    told(ann, "Moh against Ila")
    ann.use("shaman 3", by="Shift+Tab")
    told(ann, "shaman")
    expect(ben.page.locator("#latest")).to_contain_text("shaman")
    ben.use("proud 2")
    told(ben, "proud")
    told(ann, "proud")
    ann.use("I’m ready")
    expect(ben.page.locator(".next")).to_contain_text("Ready: roll")
    server.dice.script(6, 5, 1, 2, 1)
    ben.use("Ready")
    told(ben, "Moh won")
    told(ann, "Moh won")
    ann.use("Offer as Moh")
    expect(ben.page.get_by_role("button", name="Accept")).to_be_visible()
    ann.focus()
    ben.use("Accept")
    told(ben, "accepted")
    told(ann, "accepted")
