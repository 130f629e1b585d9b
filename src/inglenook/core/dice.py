"""Dice: the system's randomness at a live table, seeded or scripted elsewhere."""

from collections import deque
from collections.abc import Sequence
from random import Random, SystemRandom

from inglenook.core.refusal import Refusal
from inglenook.core.words import count_of


class Dice:
    """Fair dice. With a seed they fall the same way every time."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = SystemRandom() if seed is None else Random(seed)
        self._scripted: deque[int] = deque()

    def script(self, *faces: int) -> None:
        """Make the next dice fall on these faces, in this order."""
        self._scripted.extend(faces)

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        """The faces of `count` dice, highest first."""
        faces = self.random.choices(range(1, sides + 1), k=count)
        for place in range(min(count, len(self._scripted))):
            faces[place] = self._scripted.popleft()
        return tuple(sorted(faces, reverse=True))


def real_faces(typed: Sequence[int], count: int, sides: int = 6) -> tuple[int, ...]:
    """Faces read off real dice, highest first. On small dice, 652 means 6, 5 and 2."""
    faces = [int(digit) for face in typed for digit in str(face)] if sides < 10 else typed
    if len(faces) != count:
        raise Refusal(
            "wrong_number_of_dice",
            f"This roll needs {count_of(count, 'die', 'dice')}, and you gave {len(faces)}.",
            "faces",
        )
    for face in faces:
        if not 1 <= face <= sides:
            raise Refusal("no_such_face", f"A {sides}-sided die has no {face}.", "faces")
    return tuple(sorted(faces, reverse=True))
