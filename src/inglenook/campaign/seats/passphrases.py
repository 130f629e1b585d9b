"""A player's own way back into their seat, from any device and at any address."""

import hashlib
import hmac
import secrets
from collections.abc import Iterator
from typing import ClassVar, Literal
from unicodedata import normalize

from inglenook.campaign.records import Record, Removal
from inglenook.campaign.seats.devices import must_vouch_for
from inglenook.campaign.state import CampaignState, Change, SharedCommand
from inglenook.core import limits
from inglenook.core.context import Context
from inglenook.core.fields import Id
from inglenook.core.refusal import Forbidden, Refusal


class Passphrase(Record):
    """Its id is its seat's. It holds scrypt's digest, and never the words."""

    exported: ClassVar[bool] = False

    type: Literal["passphrase"] = "passphrase"
    salt: str
    digest: str


def _plain(words: str) -> str:
    """Keyboards differ in how they spell an accent, and a phone adds a space after a word."""
    return normalize("NFKC", words).strip()


def _digest(words: str, salt: str) -> str:
    # Slow, but only 16 MB, since several may be tried at once on a small machine.
    return hashlib.scrypt(_plain(words).encode(), salt=salt.encode(), n=2**14, r=8, p=5).hex()


def passphrase_of(seat: str, words: str) -> Passphrase:
    """Slow on purpose, so it is called outside the table's lock."""
    if len(_plain(words)) < limits.SHORTEST_PASSPHRASE:
        message = f"A passphrase needs at least {limits.SHORTEST_PASSPHRASE} characters."
        raise Refusal("short_passphrase", f"{message} A few words are best.", "passphrase")
    salt = secrets.token_hex(16)
    return Passphrase(id=seat, salt=salt, digest=_digest(words, salt))


def must_know_passphrase(seat: str, words: str, state: CampaignState) -> None:
    """As slow. Whoever calls it limits the guesses."""
    kept = state.records.of(Passphrase).get(seat)
    if kept is None:
        raise Refusal("no_passphrase", "That seat has no passphrase. Knock instead.", "passphrase")
    if not hmac.compare_digest(_digest(words, kept.salt), kept.digest):
        message = "That is not the passphrase. If you have forgotten it, knock instead."
        raise Forbidden("wrong_passphrase", message, "passphrase")


class SetPassphrase(SharedCommand):
    """Given by the server, which has made the digest. Never taken from a client."""

    needs_seat: ClassVar[bool] = False

    type: str = "set_passphrase"
    passphrase: Passphrase

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        yield self.passphrase.model_copy(update={"id": context.must_have_seat().id})


class ClearPassphrase(SharedCommand):
    """Remove your passphrase, or as a host anyone's. Devices already in stay in."""

    type: Literal["clear_passphrase"] = "clear_passphrase"
    seat: Id

    def decide(self, state: CampaignState, context: Context) -> Iterator[Change]:
        must_vouch_for(context.player(self.seat).id, context)
        if self.seat in state.records.of(Passphrase):
            yield Removal("passphrase", self.seat)
