"""What is written to the database and to exports: named fields, under a type and a version."""

from collections.abc import Callable
from typing import Any, ClassVar

from inglenook.core.fields import Model


# To start sooner. There are hundreds, an evening needs a few, and no schema shows their docstrings.
class Stored(Model, defer_build=True, use_attribute_docstrings=False):
    """Its `type` never changes, and a new field needs a default.

    To change a field in any other way, raise `version` and convert older data in `upgrade`.
    """

    version: ClassVar[int] = 1
    upgrade: ClassVar[Callable[[dict[str, Any], int], dict[str, Any]]]
    """From data and the version that stored it, to the data of the next version."""

    type: str
