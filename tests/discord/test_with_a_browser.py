"""Discord and Chromium at one table, and the owner's way through the set-up."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.browser import live, tap
from tests.support.discord import TOKEN, controls_of, text_of
from tests.support.fantasy import three_heroes
from tests.support.fantasy_screens import fighter, main_button

pytestmark = pytest.mark.sweep


def test_one_player_in_discord_and_one_in_chromium_share_a_conflict(discord, server, devices):
    table = three_heroes()
    campaign = server.adopt(table)
    ann = discord.bound_by(server.client().enter(server.link(campaign, table.seat("Ann"))))
    ben = live(devices.open(server.link(campaign, table.seat("Ben"))))

    ann.play("New conflict").fill({"Against": "Ila"})
    ann.press_in_channel("desert 4")
    expect(fighter(ben, "Moh").locator(".count")).to_contain_text("4")
    tap(ben, "proud 2")
    expect(fighter(ben, "Ila").locator(".count")).to_contain_text("2")
    assert "*proud 2*" in discord.text
    ann.press_in_channel("I’m ready")
    server.dice.script(6, 6, 2, 1, 3, 2)
    tap(ben, "Ready: roll")
    expect(ben.locator("#prompt")).to_contain_text("to offer an outcome")
    ann.press_in_channel("Offer as Moh").fill({"What happens": "Ila yields the well."})
    expect(ben.locator("main")).to_contain_text("Ila yields the well.")
    tap(ben, "Accept")
    expect(main_button(ben)).to_contain_text("New conflict")
    [closed] = [each for each in discord.history() if "Ila yields the well." in text_of(each)]
    assert controls_of(closed) == {}


def test_the_owner_is_walked_through_the_set_up(offline_discord, server, devices):
    page = devices.open(server.owner_link)
    page.goto(f"{server.url}/owner")
    card = page.locator("#discord")
    card.get_by_text("Set up a bot").click()
    card.get_by_label("The bot’s token").fill("123456789012345678")
    tap(card, "Connect the bot")
    expect(card).to_contain_text("That is not a bot’s token")
    assert not faults_of(page)
    card.get_by_label("The bot’s token").fill(TOKEN)
    tap(card, "Connect the bot")
    expect(card).to_contain_text("It is in no Discord server yet.")
    invitation = card.get_by_role("link", name="Add the bot").get_attribute("href")
    assert f"client_id={offline_discord.env.bot.application_id}&scope=bot" in invitation
    offline_discord.follow(server)
    offline_discord.call(offline_discord.env.create_guild, "The Club")
    expect(card).to_contain_text("It is in The Club.")
    assert TOKEN not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
