"""Endure's screens in a browser."""

from playwright.sync_api import expect

from tests.support.browser import live, tap

STAGE = {"width": 390, "height": 700}


def sit(server, devices, table, **sizes):
    """A device for each player named. The others have none."""
    campaign = server.adopt(table)
    links = {name: server.link(campaign, table.seat(name)) for name in sizes}
    return [live(devices.open(links[name], size=size)) for name, size in sizes.items()]


def go(page, *links):
    for link in links:
        with page.expect_navigation():
            page.get_by_role("link", name=link).filter(visible=True).first.click()
        live(page)


def tab(page, name, door=None):
    with page.expect_navigation():
        page.get_by_role("navigation", name="Screens").get_by_role("link", name=name).click()
    go(live(page), *filter(None, [door]))


def taps(within, *names):
    for name in names:
        tap(within, name)
    return len(names)


def sheet(page):
    return page.locator("#sheet")


def in_sheet(page, *names):
    """Taps these in the open sheet. The last one closes it."""
    count = taps(sheet(page), *names)
    closed(page)
    return count


def closed(page):
    expect(sheet(page)).to_be_hidden()
    page.wait_for_function("() => !history.state?.sheet")


def row(page, name):
    return page.locator("main .survivor-rows > li").filter(has_text=name)


def open_survivor(page, name):
    row(page, name).locator(".who-row").click()


def open_test(page, name):
    row(page, name).locator(".facing").click()


def told(page, text):
    expect(page.locator("#latest")).to_contain_text(text)


def result(page, text):
    expect(page.locator(".outcome:visible")).to_contain_text(text)


def height(page):
    return page.evaluate("document.documentElement.scrollHeight")
