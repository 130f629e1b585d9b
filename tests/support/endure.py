"""An Endure table for tests: Gwen is host and GM, and Ann and Ben play."""

from inglenook import Campaign
from inglenook.games import endure

SHEPHERD = endure.GoalIdea(name="Shepherd", fulfilled_by="protect someone", broken_by="leave them")


class Table(Campaign):
    def __init__(self, players=("Gwen", "Ann", "Ben"), gms=("Gwen",), seed=1, **settings):
        super().__init__(endure.GAME, players, gms=gms, seed=seed)
        if settings:
            self.play(players[0], endure.ChangeSettings(**settings))
        self.start_session()

    def survivor(self, player, name, items=(), goals=(SHEPHERD,), **skills):
        """Each keyword is a skill, and the Endurance traded for it."""
        return self.play(
            player,
            endure.MakeSurvivor(
                name=name,
                background="a surgeon",
                traits=("slender", "stubborn"),
                fault="afraid of the dark",
                skills=[{"name": skill, "endurance": cost} for skill, cost in skills.items()],
                goals=goals,
                items=items,
            ),
        )

    def sheet(self, survivor):
        view = self.view("Gwen")
        return next(sheet for sheet in view.survivors + view.lost if sheet.id == survivor)

    def pools(self, survivor):
        sheet = self.sheet(survivor)
        return {pool.name: (pool.points, pool.maximum) for pool in (sheet.endurance, *sheet.skills)}

    def id_of(self, survivor, name):
        sheet = self.sheet(survivor)
        rows = (sheet.endurance, *sheet.skills, *sheet.goals, *sheet.items, *sheet.wounds)
        return next(row.id for row in rows if row.name == name)

    def drain(self, survivor, **points):
        for name, left in points.items():
            pool = self.id_of(survivor, name)
            self.play("Gwen", endure.SetPool(survivor=survivor, pool=pool, points=left))

    def call(self, survivor, target=None, **stakes):
        return self.play("Gwen", endure.CallTest(survivors=[survivor], target=target, **stakes))

    def seen(self, test, by="Gwen"):
        return next(seen for seen in self.view(by).tests if seen.id == test)

    def card(self, test, by="Gwen"):
        return self.view(by).cards[test]

    def roll(self, test, *faces, by=None, using=(), flipped=(), spend=None, real=None, **more):
        """Roll these faces, with dice and pools called by name. Returns the roller's outcome."""
        seen = self.seen(test)
        by = by or self.sheet(seen.survivor).player
        dice = {die.name: die.id for die in seen.dice}
        self.dice.script(*faces)
        roll = endure.Roll(
            test=test,
            stakes=more.pop("stakes", seen.stakes),
            using=[dice.get(name, name) for name in using],
            flipped=[dice[name] for name in flipped],
            spend={self.id_of(seen.survivor, name): n for name, n in (spend or {}).items()},
            faces=real,
            **more,
        )
        self.play(by, roll)
        return self.view(by).outcomes[0]
