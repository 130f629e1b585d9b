"""Practice tables: real campaigns that any visitor may open, and so small and short-lived."""

from pydantic import BaseModel

from inglenook.core import limits
from inglenook.core.refusal import Refusal

PRACTICE = "practice-"
"""What a practice table's id starts with."""
DEMO = "demo-"
"""What a sample campaign's id starts with. It is marked, and otherwise like any other."""
GUIDE = "The guide"
LEARNER = "The newcomer"


def is_practice(campaign: str) -> bool:
    return campaign.startswith(PRACTICE)


def must_suit_practice(command: BaseModel, commands_so_far: int) -> None:
    if commands_so_far > limits.PRACTICE_COMMANDS:
        message = f"A practice table takes {limits.PRACTICE_COMMANDS} actions. Start another."
        raise Refusal("practice_over", message)
    if len(command.model_dump_json()) > limits.PRACTICE_COMMAND_CHARACTERS:
        raise Refusal("only_practice", "That is too long for a practice table.")
