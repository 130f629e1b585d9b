"""A player who sees nothing but their moves, and answers their fields at random."""

from functools import cached_property

from inglenook.campaign.catalogue import read_command
from inglenook.campaign.deciding import decide
from inglenook.campaign.view.hand import Hand
from inglenook.table.library import contents


class Screen:
    """One player's moves, and those of the seats that they `also` speak for."""

    def __init__(self, campaign, name, also=()):
        self.name, self._state, seat = name, contents(campaign)[0], campaign.seat(name)
        self._viewer = self._state.context(seat)._replace(spoken_for=(seat, *also))
        self._listed = Hand(self._state, self._viewer)

    @cached_property
    def moves(self):
        return self._listed.present()

    @cached_property
    def rare_moves(self):
        return self._listed.rare()

    @cached_property
    def main_move(self):
        return self._listed.main()

    def about(self, subject):
        return self._listed.about(subject)

    def try_out(self, data):
        """Raises whatever the rules would, and changes nothing."""
        __tracebackhide__ = True
        decide(self._state, read_command(self._state.game, data), self._viewer, "trial", None)


def answers_to(move, random, chance=0.5):
    """Every field that needs an answer, and some others.

    Nothing is picked twice, and no name or number merely repeats what is there.
    """
    answers, picked = {}, []
    for field in move.fields:
        if (field.required and field.default is None) or random.random() < chance:
            answers[field.name] = _answer(field, random, picked)
        elif field.kind == "several":
            picked += field.default or ()
    return answers


def _answer(field, random, picked):
    words = f"Word{random.randrange(10**9)}"
    if field.kind == "one":
        return random.choice(field.choices).value
    if field.kind == "several":
        left = [choice.value for choice in field.choices if choice.value not in picked]
        some = random.sample(
            left, random.randint(min(len(left), 1), min(len(left), len(left) // 2 or 1, 3))
        )
        picked += some
        return some
    if field.kind in ("number", "paragraph") and field.required and field.example is not None:
        return field.example
    if field.kind == "number":
        return random.randint(field.least, min(field.most, field.least + 8))
    if field.kind == "rated":
        return f"{words} {random.randint(field.least, min(field.most, 5))}"
    if field.kind == "faces":
        return [random.randint(field.least, field.most) for _ in range(field.dice)] or None
    return words
