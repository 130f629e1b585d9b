"""Finding one's way around Persistent Fantasy's screens."""

from playwright.sync_api import expect

from tests.support.browser import live, tap

SMALL_PHONE = {"width": 390, "height": 700}


def sit_down(server, devices, table, *players, **options):
    """Store a library campaign, and open it for these players; by default, just for Ann."""
    campaign = server.adopt(table)
    links = [server.link(campaign, table.seat(player)) for player in players or ["Ann"]]
    pages = [live(devices.open(link, **options)) for link in links]
    return pages if pages[1:] else pages[0]


def conflict(page):
    return page.locator("section.conflict")


def fighter(page, name):
    """Their row on the board."""
    return page.locator(".fighter").filter(has=page.get_by_text(name, exact=True))


def member(page, name):
    """Their button on the stage, between conflicts."""
    return page.locator("main .member", has_text=name)


def sheet(page):
    return page.locator("#sheet")


def main_button(page):
    return page.locator(".next > .primary")


def go_ahead(page, question=""):
    expect(page.locator("#confirm[open]")).to_contain_text(question)
    page.locator("#confirm [value=yes]").click()


def invoke(page, trait):
    """Until it shows, Ready asks what it would have asked of the pool without it."""
    tap(page, trait)
    expect(page.get_by_role("button", name=trait, exact=True, pressed=True)).to_be_visible()


def tap_afresh(page, name):
    """Ready and Roll now send one form, which takes a second tap within 250 ms for a double tap."""
    expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()
    # The page's own timers fire in order, however late.
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 250))")
    tap(page, name)


def faces(page, name):
    """Their dice on the board, once they have fallen."""
    dice = fighter(page, name).locator("[data-pips]")
    expect(dice.first).to_be_visible()
    return "".join(dice.evaluate_all("(dice) => dice.map((die) => die.dataset.pips)"))


def type_dice(page, **hands):
    tap(page, "Real dice")
    for name, typed in hands.items():
        own = page.get_by_role("group", name=f"Real dice for {name}").get_by_role("textbox")
        own.or_(page.get_by_role("textbox", name=f"Real dice for {name}")).fill(typed)


def fiction(page):
    return page.locator("main .words")


def submit(page):
    """The form in the open sheet."""
    sheet(page).locator("button.primary").click()


def roll_early(page, **hands):
    """Without being ready, or waiting for the others."""
    tap(page, "Sides")
    tap(sheet(page), "Roll now", exact=False)
    for name, typed in hands.items():
        sheet(page).get_by_label(f"Real dice for {name}").fill(typed)
    submit(page)
    go_ahead(page)


def needs_scrolling(page):
    """The page, or any box in it but the fiction."""
    return page.evaluate("""[document.documentElement, ...document.querySelectorAll(
        '.the-stage, .fighters, .choices, #sheet[open]')]
        .some((e) => e.scrollHeight > e.clientHeight + 1)""")
