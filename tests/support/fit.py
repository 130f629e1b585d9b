"""Random play from any game's moves, with a check after each that the stage fits a small phone."""

from pathlib import Path

from playwright.sync_api import expect
from pydantic import TypeAdapter

from inglenook.core.moves import Move
from tests.support.browser import drawn, live
from tests.support.moves import answers_to

SMALL_PHONE = {"width": 390, "height": 700}
_FAULTS = Path(__file__).with_suffix(".js").read_text()
_MOVES = TypeAdapter(list[Move])
_NAMES = ("Ottoline the Thrice Drowned", "Senn", "Keeper of the wells", "Brother Anselm", "Yul")
_PROSE = "The rope parts strand by strand, and far below somebody begins, very softly, to sing."


def faults_of_fit(page):
    """What scrolls that should not, lies under the dock, or is cut or broken in the middle."""
    return drawn(page).evaluate(_FAULTS)


def boxes_that_scroll(page):
    """The height of each, by its classes. A box that hides even its border counts."""
    return page.evaluate("""() => Object.fromEntries([...document.querySelectorAll("main *")]
      .filter((box) => getComputedStyle(box).overflowY === "auto")
      .filter((box) => box.scrollHeight > box.clientHeight)
      .map((box) => [box.className, box.clientHeight]))""")


def _answers(move, random):
    answers = answers_to(move, random)
    for field in move.fields:
        if field.name in answers and field.kind in ("text", "paragraph"):
            long = field.kind == "paragraph" or not field.required
            answers[field.name] = (
                _PROSE[: random.randint(20, 85)] if long else random.choice(_NAMES)
            )
    return answers


def _pick(view, random, weights):
    """The main button half of the time. Otherwise any kind of move, by its weight or else 1."""
    if view["main_move"] and random.random() < 0.4:
        return _MOVES.validate_python([view["main_move"]])[0]
    kinds = {}
    for move in _MOVES.validate_python(view["moves"] + view["rare_moves"]):
        if not move.barred:
            kinds.setdefault(move.command["type"], []).append(move)
    chances = [
        weights.get(kind, 0.05 if moves[0].rank == "rare" else 1) for kind, moves in kinds.items()
    ]
    return any(chances) and random.choice(random.choices(list(kinds.values()), chances)[0])


def fits_throughout(server, devices, table, players, random, turns, weights, watched=3):
    """`players` have devices, and the first `watched` a browser too. The host speaks for the rest.

    Returns the types of the commands that were played.
    """
    campaign = server.adopt(table)
    links = [server.link(campaign, table.seat(player)) for player in players]
    clients = [server.client().enter(link) for link in links]
    pages = [live(devices.open(link, SMALL_PHONE)) for link in links[:watched]]
    played = []
    while len(played) < turns:
        client = random.choice(clients)
        move = _pick(client.view(), random, weights)
        if not (move and client.attempt(**move.filled(_answers(move, random))).is_success):
            continue
        played.append(move.command["type"])
        latest = client.view()["latest"]["entry"]["id"]
        for player, page in zip(players, pages, strict=False):
            expect(page.locator("#latest")).to_have_attribute("data-action", latest)
            assert faults_of_fit(page) == [], (player, played)
    return set(played)
