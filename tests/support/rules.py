import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from inglenook import Refusal


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code, caught.value.message
    assert saying in caught.value.message


def vectors(name):
    return json.loads((Path(__file__).parents[1] / "vectors" / f"{name}.json").read_text())
