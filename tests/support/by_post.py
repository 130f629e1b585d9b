"""An Endure table on a server, in session, for the tests of playing by post."""

from datetime import UTC, datetime, timedelta

from tests.support.chance import seeded
from tests.support.endure import Table
from tests.support.waiting import eventually


class Clock:
    """The real time, plus whatever a test has skipped."""

    def __init__(self):
        self._skipped = timedelta()
        self.chance = seeded(now=self.now)

    def now(self):
        return datetime.now(UTC) + self._skipped

    def skip(self, **span):
        self._skipped += timedelta(**span)


class Group:
    """Gwen is host and GM, Ann plays Mara, and Ben plays Bo."""

    def __init__(self, server):
        table = Table(("Gwen", "Ann", "Ben"))
        self.server, self.mara = server, table.survivor("Ann", "Mara")
        table.survivor("Ben", "Bo")
        self.campaign = server.adopt(table)
        self.seats = {name: table.seat(name) for name in ("Gwen", "Ann", "Ben")}
        self.gwen, self.ann, self.ben = (server.client().enter(self.link(n)) for n in self.seats)

    def link(self, name):
        return self.server.link(self.campaign, self.seats[name])

    def call_test(self, **stakes):
        """The table then waits for Ann."""
        return self.gwen.play("call_test", survivors=[self.mara], **{"target": 6, **stakes})

    def roll(self, client=None):
        test = self.ann.view()["tests"][0]
        fields = {"test": test["id"], "stakes": test["stakes"], "spend": {"endurance": 3}}
        return (client or self.ann).attempt("roll", **fields)

    def settle(self):
        eventually(lambda: not self.server.site.tables.store.outbox.waiting(self.campaign))
