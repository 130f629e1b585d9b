"""The evening that docs/persistent-fantasy-first-session.md tells."""

from scripts.screenshots.camera import PHONE, phone_of, photograph
from tests.support.browser import LAPTOP, tap, visit
from tests.support.fantasy_screens import sheet

OMEN = "A ship comes home sixty years overdue"
KESH = {"Speaks for the crew": 3, "Hears the dead mutter": 3, "Survived the plague": 4}
ULFAR = {"Owns the harbour": 5, "Well-paid guards": 3, "Never forgot Kesh": 2}
EKUNDO = {"Knows the way back": 5, "Sees in the dark": 3, "Cheats at everything": 1}
STAKES = "Does the crew get paid?"
WORLD = [
    ("place", "Saltgate", "The harbour that Ulfar owns."),
    ("faction", "The Late Crew", "Kesh and forty sailors, who want their pay from Ulfar."),
    ("place", "The Still Sea", "Ulfar sent the ship there. Ekundo knows the way back."),
    ("faction", "The Lenders", "Ulfar owes them, and Saltgate is the surety."),
    ("thread", "The ring", "Why did Ulfar keep what Kesh gave him?"),
]


def play(server, devices):
    ann = server.host(campaign="The Late Ship")
    ben, cho = server.join(ann, "Ben"), server.join(ann, "Cho")
    anns, bens = phone_of(ann, server, devices), phone_of(ben, server, devices, "dark")
    ann.play("start_session", present=list(ann.view()["seats"]))
    draw_the_omen(ann)
    photograph(anns, "fantasy-oracle", OMEN)

    for player, name, traits in [(ben, "Ulfar", ULFAR), (cho, "Ekundo", EKUNDO)]:
        rated = [{"name": trait, "value": value} for trait, value in traits.items()]
        player.play("create_character", name=name, traits=rated)
    make_kesh(anns)
    ann.play("note_situation", text="The crew want sixty years’ pay, and Ulfar holds the purse.")

    ann.play("open_conflict", sides=[["Kesh"], ["Ulfar"]], stakes=STAKES)
    for player, character, trait, half, how in [
        (ann, "Kesh", "Speaks for the crew", False, "Forty sailors are waiting outside."),
        (ben, "Ulfar", "Owns the harbour", False, "Every berth here is mine."),
        (ann, "Kesh", "Hears the dead mutter", True, ""),
        (ben, "Ulfar", "Well-paid guards", True, ""),
        (ann, "Kesh", "Never forgot Kesh", False, "You kept my ring, Ulfar."),
    ]:
        player.play("invoke", character=character, trait=trait, half=half, how=how)
    tap(bens, "I’m ready")
    photograph(anns, "fantasy-pools", "Ready: roll", "%")
    anns.set_viewport_size(LAPTOP)
    photograph(anns, "fantasy-laptop", "Knows the way back")
    anns.set_viewport_size(PHONE)

    server.dice.script(6, 5, 5, 4, 2, 1, 6, 4, 3, 3, 2, 1)
    tap(anns, "Ready: roll")
    anns.get_by_role("button", name="Offer as Kesh").wait_for()
    debt = {"character": "Ulfar", "name": "Deep in debt", "value": 2}
    ann.play("make_offer", text="Ulfar pays every coin, and borrows to do it.", grants=[debt])
    photograph(bens, "fantasy-offer", "Kesh won with 2 successes", "Deep in debt")
    tap(bens, "Accept")
    anns.get_by_role("button", name="New conflict").wait_for()

    lose_to_the_watch(server, ann, cho)
    photograph(visit(bens, "list"), "fantasy-list", "Ulfar", "Ekundo")

    for kind, title, body in WORLD:
        ann.play("add_note", kind=kind, title=title, body=body)
    ann.play("end_session")
    photograph(visit(anns, "chronicle/map"), "fantasy-map", "Saltgate")
    anns.goto(anns.url.replace("chronicle/map", "story/sessions/1"))
    anns.get_by_role("heading", name=STAKES).evaluate("(scene) => scene.scrollIntoView()")
    anns.evaluate("scrollBy(0, 12)")
    photograph(anns, "fantasy-recap", "You kept my ring")

    server.join(ann, "Dev")
    present = [id for id, seat in ann.view()["seats"].items() if seat["name"] != "Ann"]
    ann.play("start_session", present=present)
    photograph(visit(bens, "table"), "fantasy-casting", "Who returns", "Ulfar")


def draw_the_omen(player):
    """With today's tables and seed, the first draw has it."""
    for _ in range(500):
        player.play("draw")
        if any(OMEN in result["text"] for result in player.view()["draws"]):
            return
        player.play("undo")
    raise LookupError(f"The oracle no longer says “{OMEN}”.")


def make_kesh(page):
    tap(page, "Choose a character")
    tap(sheet(page), "Make a character")
    sheet(page).get_by_label("Name", exact=True).fill("Kesh")
    sheet(page).get_by_label("In a few words").fill("ship’s mate")
    for row, (trait, value) in enumerate(KESH.items()):
        page.locator(f'[name="traits.{row}.name"]').fill(trait)
        page.locator(f'[name="traits.{row}.value"]').select_option(str(value))
    photograph(page, "fantasy-character")
    tap(page, "Enter the story")
    page.get_by_role("button", name="New conflict").wait_for()


def lose_to_the_watch(server, ann, cho):
    watch = {"description": "the harbour watch", "value": 4}
    ann.play("open_conflict", sides=["Ekundo"], opponent=watch)
    cho.play("invoke", character="Ekundo", trait="Sees in the dark")
    server.dice.script(4, 2, 1, 5, 4, 2, 1)
    ann.play("roll", anyway=True)
    ann.play("make_offer", text="They seize Ekundo’s charts.")
    cho.play("veto")
    assert "1 harm" in cho.screen("story?bookkeeping=on&latest=true").text
