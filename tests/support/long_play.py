"""Campaigns of either game, played at random through the real rules."""

from contextlib import suppress
from random import Random

from inglenook import Campaign, Refusal
from inglenook.campaign.catalogue import read_command
from inglenook.campaign.world.notes import standing_notes
from inglenook.campaign.world.preparing import Preparation
from inglenook.table.library import contents

PLAYERS = ("Gwen", "Ann", "Ben")
AWKWARD = ("Zoë", "<b>&", 'a "quote"\\', "line\u2028break", "夜の市", "🐉", "nul\0", "[[Zoë]]")


def shared_move(campaign, random):
    state = contents(campaign)[0]
    text = f"{random.choice(AWKWARD)} {random.randrange(1000)}"
    kind = random.choice(["person", "place", "thread"])
    moves = [
        {"type": "say", "text": text, "narration": random.random() < 0.5},
        {"type": "draw"},
        {"type": "end_session"},
        {"type": "mark_present", "present": random.random() < 0.5},
        {"type": "add_boundary", "kind": "veil", "text": text},
        {"type": "write_table", "name": text, "text": "rope ^3\nlamp"},
        {"type": "add_note", "kind": kind, "title": text, "body": text, "private": text},
        {"type": "prepare", "command": {"name": text}},
    ]
    for note in standing_notes(state)[-1:]:
        moves.append({"type": "edit_note", "note": note.id, "base": 1, "title": "T", "body": text})
        moves.append({"type": "delete_note", "note": note.id})
    moves += [{"type": "reveal", "preparation": id} for id in state.records.of(Preparation)][-1:]
    return read_command(state.game, random.choice(moves))


def played_at_random(game, seed, moves, after_each=lambda campaign: None):
    random = Random(seed)
    campaign = Campaign(game, PLAYERS, gms=PLAYERS[: game.needs_gm], seed=seed)
    for _ in range(moves):
        player, chance = random.choice(PLAYERS), random.random()
        legal = campaign.legal_actions(player)
        with suppress(Refusal):
            if not contents(campaign)[0].session_state.in_session and chance < 0.5:
                campaign.start_session(random.sample(PLAYERS, random.randint(2, 3)))
            elif chance > 0.92:
                for _ in range(random.choice([1, 1, 3])):
                    campaign.undo()
            elif chance > 0.7 or not legal:
                campaign.play(player, shared_move(campaign, random))
            else:
                kind = random.choice(sorted({move.type for move in legal}))
                campaign.play(player, random.choice([m for m in legal if m.type == kind]))
        after_each(campaign)
    return campaign
