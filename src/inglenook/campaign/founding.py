"""Starting a campaign: its first state, and what its host's answers to the game come to."""

from collections.abc import Iterator, Mapping
from typing import Any

from inglenook.campaign.catalogue import AnyCommand, read_command
from inglenook.campaign.records import CampaignInfo, Seat
from inglenook.campaign.state import CampaignState
from inglenook.core.game import Game
from inglenook.core.refusal import Refusal
from inglenook.core.words import in_a_row


def founding(
    game: Game[Any, Any], name: str, host_name: str, host: str, answers: Mapping[str, str]
) -> tuple[CampaignState, list[AnyCommand]]:
    """The commands are for the seat `host` to send, once the campaign is stored."""
    seat = Seat(id=host, name=host_name, host=True, gm=game.needs_gm)
    offered = (answer for question in game.questions() for answer in question.choices.values())
    unnamed = any(answer.featured and answer.label == name for answer in offered)
    state = CampaignState.new(game, [CampaignInfo(name=name, unnamed=unnamed), seat])
    return state, list(_commands_for(game, answers, host))


def _commands_for(
    game: Game[Any, Any], answers: Mapping[str, str], host: str
) -> Iterator[AnyCommand]:
    """In the order of the questions, so that a later answer may overrule an earlier one."""
    questions = {question.name: question for question in game.questions()}
    for name, answer in answers.items():
        if name not in questions:
            asked = in_a_row(questions) or "nothing"
            raise Refusal("bad_field", f"{game.name} asks about {asked}, not {name}.", "answers")
        question = questions[name]
        if answer not in question.choices:
            message = f"{question.label} Answer {in_a_row(question.choices, 'or')}."
            raise Refusal("bad_field", message, f"answers.{name}")
    for name, question in questions.items():
        for command in question.choices[answers[name]].commands(host) if name in answers else ():
            yield read_command(game, command)
