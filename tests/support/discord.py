"""The server's own bot, in its own thread, against SimCord. Members press what they can read."""

import asyncio
import inspect
from contextlib import contextmanager
from types import SimpleNamespace

import aiohttp
import simcord
from discord import ComponentType, HTTPException
from simcord.http.client import FakeHTTPClient

from inglenook.discord.client import Bot
from tests.support.waiting import eventually

TOKEN = "not-a-real-token.made.up-for-these-tests"


class Discord:
    """It outlasts any one server, as the real one does."""

    def __init__(self, monkeypatch):
        self.env = self.loop = self.server = self.guild = self.channel = None
        self.tokens, self.faults, self._members = [], [], {}
        self.up, self.taps = False, 0
        refresh_hands, simulated_request = Bot.refresh_hands, FakeHTTPClient.request

        async def start(bot, token, **_):
            await self._run(bot, token)

        async def refresh_in_simcord(bot, channel):
            with self.env.time_context():
                await refresh_hands(bot, channel)

        async def request(http, route, **options):
            """SimCord lets an archived thread be edited, and a new message leaves it archived."""
            thread = route.channel_id and http.backend.get_channel(route.channel_id).thread_metadata
            if thread and thread.archived and route.method == "PATCH":
                answer = SimpleNamespace(status=400, reason="Bad Request")
                raise HTTPException(answer, {"code": 50083, "message": "Thread is archived"})
            if thread and route.method == "POST":
                thread.archived = False
            return await simulated_request(http, route, **options)

        def no_network(*_, **__):
            raise AssertionError("The bot went round SimCord.")

        monkeypatch.setattr(aiohttp.BaseConnector, "connect", no_network)
        monkeypatch.setattr(FakeHTTPClient, "request", request)
        monkeypatch.setattr(Bot, "start", start)
        monkeypatch.setattr(Bot, "refresh_hands", refresh_in_simcord)
        monkeypatch.setattr("inglenook.discord.client.ANSWER_SECONDS", 30)
        monkeypatch.setattr("inglenook.discord.connection.FIRST_RETRY_SECONDS", 0.05)
        monkeypatch.setattr("inglenook.delivery.courier.POLL_SECONDS", 0.04)
        monkeypatch.setattr("inglenook.delivery.courier.FIRST_RETRY_SECONDS", 0.02)

    async def _run(self, bot, token):
        self.tokens.append(token)
        if self.faults:
            raise self.faults.pop(0)
        self.env = self.env or simcord.Env(bot, settle_timeout=30)
        self.env.bot, self.loop = bot, asyncio.get_running_loop()
        await self.env.start()
        self.up = True
        try:
            await asyncio.Event().wait()
        finally:
            self.up = False
            await self.env.shutdown()

    def call(self, function, *arguments, **options):
        async def calling():
            result = function(*arguments, **options)
            return await result if inspect.isawaitable(result) else result

        return asyncio.run_coroutine_threadsafe(calling(), self.loop).result(120)

    def connect(self, server):
        """As the owner does, on their page."""
        server.client().enter(server.owner_link).ok("/api/owner/discord", token=TOKEN)
        self.follow(server)
        self.guild = self.guild or self.call(self.env.create_guild, "The Club")
        self.channel = self.call(self.guild.create_text_channel, "the-table")
        self.call(self.env.settle)
        return self

    def follow(self, server):
        self.server = server
        eventually(lambda: self.up)

    def member(self, name, owner=False):
        if name in self._members:
            return self._members[name]
        user = self.call(self.env.create_user, name.lower(), global_name=name)
        if owner:
            self.env.bot.application.owner.id = user.id
        actor = self.call(self.guild.add_member, user)
        self.call(self.env.settle)
        return self._members.setdefault(name, Member(self, actor))

    def seated(self, name):
        return self.member(name).slash("play").press("Take a new seat").fill({})

    def founder(self, game, name="Ann", **answers):
        host = self.member(name, owner=True).slash("play").press(f"Start {game}")
        return host.fill({"The campaign’s name": "The Salt Road", **answers})

    def bound_by(self, client, name="Ann"):
        """The member who is also that host on the web."""
        link = self.server.link(client.campaign, client.view()["me"]["id"])
        return (
            self.member(name).slash("play").press("Bring a campaign").fill({"Your personal": link})
        )

    def settle(self):
        store = self.server.site.tables.store
        eventually(lambda: not store.outbox.heads(), 60)

    def history(self, viewer=None):
        self.settle()
        messages = self.call(self.channel.history, viewer=viewer)
        return [each for each in messages if viewer or not each.flags.ephemeral]

    @property
    def text(self):
        """All that the channel shows."""
        return "\n".join(map(text_of, self.history()))


def text_of(message):
    return "\n".join(filter(None, [message.content, *(e.description for e in message.embeds)]))


def controls_of(message):
    """By label: a button's address and None, or a menu's address and an option's value."""
    found = {}
    for control in (each for row in message.components for each in row.children):
        for option in getattr(control, "options", ()):
            found.setdefault(option.label, (control.custom_id, option.value))
        if not hasattr(control, "options"):
            found[control.label] = control.custom_id, None
    return found


def buttons_of(message, style=None):
    buttons = (c for row in message.components for c in row.children if not hasattr(c, "options"))
    return [button.label for button in buttons if style in (None, button.style.name)]


def _labelled(label, things):
    """What has that label, or else the first that starts with it."""
    matches = [label] * (label in things) + [each for each in things if each.startswith(label)]
    assert matches, f"No “{label}” among {list(things)}"
    return things[matches[0]]


def _taps(control, standing, answer):
    """A field takes one to reach, a box one to tick, and a menu one more to open or close."""
    if "options" not in control:
        return 1
    ticks = len({*standing} ^ {*answer}) if control.get("max_values", 1) > 1 else 1
    is_menu = control["type"] == ComponentType.select.value
    return ticks + is_menu * min(control.get("max_values", 1), 2)


class Member:
    def __init__(self, discord, actor):
        self.discord, self.actor = discord, actor
        self.result = self._page = None

    @property
    def page(self):
        """The private reply that they last got or used, as it now stands."""
        messages = self.discord.call(self.discord.channel.history, viewer=self.actor)
        return next(each for each in messages if each.id == self._page)

    @property
    def text(self):
        return text_of(self.page)

    @property
    def form(self):
        """The fields of the form that is open, by label."""
        assert self.result.modal, f"No form opened: {self.text}"
        return {each["label"]: each for each in self.result.modal["components"] if "label" in each}

    def slash(self, name, **arguments):
        self.discord.taps += 2
        return self._did(self.actor.slash, self.discord.channel, name, **arguments)

    def suggested(self, command, argument, typed=""):
        asking = self.actor.autocomplete, self.discord.channel, command, argument, typed
        return {each["name"]: each["value"] for each in self.discord.call(*asking)}

    def add_to_the_story(self, message):
        return self._did(self.actor.context_menu, self.discord.channel, "Add to the story", message)

    def say(self, words):
        return self.discord.call(self.actor.send, self.discord.channel, words)

    def press(self, label, message=None):
        message = message or self.page
        address, value = _labelled(label, controls_of(message))
        self.discord.taps += 1 if value is None else 2
        if value is None:
            return self._did(self.actor.click, message, custom_id=address)
        return self._did(self.actor.select, message, [value], custom_id=address)

    def pick(self, label, choices):
        """From one of the menus on their page."""
        controls = (each for row in self.page.components for each in row.children)
        menu = _labelled(label, {c.placeholder: c for c in controls if hasattr(c, "options")})
        values = [option.value for option in menu.options if option.label in choices]
        return self._did(self.actor.select, self.page, values, custom_id=menu.custom_id)

    def play(self, label):
        """From their moves, opened afresh."""
        return self.slash("play").press(label)

    def press_in_channel(self, label):
        messages = reversed(self.discord.history())
        offering = (m for m in messages if any(c.startswith(label) for c in controls_of(m)))
        message = next(offering, None)
        assert message, f"No “{label}” in {[list(controls_of(m)) for m in self.discord.history()]}"
        return self.press(label, message)

    def fill(self, answers):
        """By label. What is left out is sent as the form has it."""
        controls = {label: field["component"] for label, field in self.form.items()}
        values = {}
        for control in controls.values():
            chosen = [each["value"] for each in control.get("options", ()) if each.get("default")]
            if standing := chosen or control.get("value"):
                values[control["custom_id"]] = standing
        for label, answer in answers.items():
            control = _labelled(label, controls)
            if options := {each["label"]: each["value"] for each in control.get("options", ())}:
                wanted = [answer] if isinstance(answer, str) else answer
                answer = [_labelled(each, options) for each in wanted]
            self.discord.taps += _taps(control, values.get(control["custom_id"], ()), answer)
            values[control["custom_id"]] = answer
        for control in controls.values():
            if control["type"] == ComponentType.radio_group.value:
                [values[control["custom_id"]]] = values.get(control["custom_id"], [None])
        self.discord.taps += 1
        return self._did(self.actor.submit_modal, self.result, values)

    def _did(self, deed, *arguments, **options):
        self.result = self.discord.call(deed, *arguments, **options)
        assert self.result.acknowledged
        response = self.discord.call(lambda: self.result.response)
        if response and response.ephemeral:
            self._page = response.id
        return self


@contextmanager
def simulated_discord(monkeypatch):
    discord = Discord(monkeypatch)
    yield discord
    assert not (discord.env and discord.env.errors)


def make_character(member, name):
    traits = {"Trait 1": "Sword 4", "Trait 2": "Shaman 3", "Trait 3": "Sly 2"}
    return member.play("Make a character").fill({"Name": name, **traits})


def make_survivor(member, name):
    sentence = {"I used to be": "a nurse", "I am": "calm", "and": "stubborn", "but": "proud"}
    return member.play("Make a survivor").fill({"My name": name, **sentence})


def a_duel(discord):
    """Ann's Moh against Ben's Ila, with Cho looking on."""
    ann, ben, cho = discord.founder("Persistent Fantasy"), *map(discord.seated, ("Ben", "Cho"))
    ann.press_in_channel("Start session 1").fill({})
    for member, name in ((ann, "Moh"), (ben, "Ila"), (cho, "Tam")):
        make_character(member, name)
    ann.play("New conflict").fill({"Against": "Ila", "What is at stake": "The last waterskin"})
    return ann, ben, cho
