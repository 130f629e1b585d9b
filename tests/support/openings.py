"""The moves that `EveryCommand` would not find by chance, by game.

Each is a seat and a command. With None for a seat, it amends the first legal move of its type.
"""

from inglenook.campaign.seats.devices import Device
from inglenook.campaign.world.notes import Note
from inglenook.campaign.world.pictures import AddPicture
from inglenook.campaign.world.preparing import Preparation
from inglenook.games.endure import AskForTest
from tests.support.pictures import DEVELOPED
from tests.support.services import WEBHOOK


def shared(table, seats, text):
    host, player, _ = seats
    knock = next(d.id for d in table.live.state.records.of(Device).values() if not d.admitted)
    yield host, {"type": "answer_knock", "device": knock}
    yield host, {"type": "remove_device", "device": knock}
    yield player, {"type": "clear_passphrase", "seat": player}
    yield player, {"type": "add_note", "kind": "place", "title": f"{text} hid", "private": text}
    yield player, {"type": "publish_note", "note": list(table.live.state.records.of(Note))[-1]}
    yield player, {"type": "post", "text": text}
    yield player, {"type": "edit_post", "post": table.live.recent[-1].id, "text": text}
    yield player, {"type": "post", "text": text, "aside": True}
    yield player, {"type": "delete_post", "post": table.live.recent[-1].id}
    yield player, {"type": "post", "text": text}
    for _ in range(2):
        post = next(entry.id for entry in reversed(table.live.recent) if entry.is_post)
        yield host, {"type": "delete_post", "post": post}
    yield host, {"type": "undelete", "deleted": table.view(host).deleted[0].id}
    yield player, {"type": "roll_dice", "dice": "2d6", "reason": text}
    yield host, {"type": "draw_privately"}
    first, second, third, _ = (result.id for result in table.view(host).private_draws)
    yield host, {"type": "show_results", "results": [first, second, third]}
    yield player, {"type": "draw_again", "result": first}
    yield player, {"type": "strike_result", "result": second}
    yield player, {"type": "keep_draw", "result": third}
    for seat in (player, host):
        yield seat, {"type": "wrap_up", "session": 1, "line": text, "summary": text}
    yield player, {"type": "remove_line", "line": next(iter(table.view(player).oracle_lines))}
    yield host, {"type": "set_pace"}
    yield host, {"type": "connect_webhook", "address": WEBHOOK}
    yield player, {"type": "subscribe"}
    yield host, {"type": "replace_link", "link": player}
    for fate in ("reveal", "discard_preparation", None):
        yield player, {"type": "prepare", "command": {"name": f"{text} {fate}"}, "notes": text}
        latest = list(table.live.state.records.of(Preparation))[-1]
        if fate:
            yield player, {"type": fate, "preparation": latest}
    picture = table.act(player, AddPicture(data=DEVELOPED))
    yield player, {"type": "delete_picture", "picture": picture}
    table.act(player, AddPicture(data=DEVELOPED))
    yield host, {"type": "delete_unused_pictures", "seat": player}
    picture = table.act(player, AddPicture(data=DEVELOPED))
    yield player, {"type": "show_picture", "picture": picture, "in_story": True}


def portrait(table, seat):
    state = table.live.state
    [*_, own] = (
        p for p in state.game.portraits(state.game_state, state.context(seat)) if p.seat == seat
    )
    picture = table.act(seat, AddPicture(data=DEVELOPED))
    return seat, {"type": "set_portrait", "character": own.id, "picture": picture}


def _skipping(table, seats):
    untold = next(each for seat in seats for each in table.view(seat).narrations)
    return untold.seat, {"type": "skip_narration", "outcome": untold.outcome}


def endure(table, seats, text):
    usual = table.live.state.game_state.settings.pack
    yield seats[0], {"type": "load_pack", "text": f"# {text}\n{text}\n## Backgrounds\n{text}"}
    pack = table.live.state.game_state.settings.pack
    yield seats[1], {"type": "surprise_me"}
    yield portrait(table, seats[1])
    [survivor] = table.live.state.game_state.living
    yield seats[1], {"type": "lose_item", "item": next(iter(survivor.items))}
    yield seats[0], {"type": "call_test", "survivors": [survivor.id], "target": 0}
    yield None, {"type": "roll"}
    yield _skipping(table, seats)
    yield seats[0], {"type": "change_settings", "pack": usual}
    yield seats[0], {"type": "remove_pack", "pack": pack}
    yield seats[0], {"type": "change_settings", "targets": "secret"}
    yield seats[0], {"type": "rest", "everybody": True, "kind": text[:40], "points": 1}
    yield seats[0], {"type": "change_settings", "targets": "open"}
    yield seats[0], {"type": "change_settings", "solo": True}
    test = table.act(seats[1], AskForTest(survivor=survivor.id))
    yield seats[0], {"type": "set_stakes", "test": test, "target": 9}
    yield None, {"type": "roll"}
    yield seats[0], {"type": "change_settings", "solo": False}
    yield from _a_night(seats, survivor.id, text)


def _a_night(seats, survivor, text):
    gm, player, _ = seats
    scenario = f"""# {text}
        ## Opening\n{text}
        ## People\n{text} | {text} (rest)
        ## Ties\n{text}
        ## The way out\n{text} | {text} | {text} | {text} | {text}
        ## Getting worse\n{text} | {text}\n{text}.\n{text}!
        ## Hard choices\n1 | {text} | {text} | {text} | {text}"""
    yield gm, {"type": "begin_scenario", "text": scenario}
    yield player, {"type": "answer_question", "survivor": survivor, "text": text}
    yield gm, {"type": "rewrite_scenario", "text": scenario}
    yield gm, {"type": "go_on", "to": text}
    yield player, {"type": "take_rest"}
    yield player, {"type": "scavenge", "survivor": survivor}
    yield None, {"type": "harm_item"}
    yield None, {"type": "use_up_item"}
    yield gm, {"type": "draw_card", "kind": "choice"}
    yield gm, {"type": "play_card", "survivor": survivor}
    yield player, {"type": "choose", "survivor": survivor, "way": "hard"}
    yield None, {"type": "roll", "spend": {}}
    yield None, {"type": "pay_cost"}
    yield gm, {"type": "move_clock"}
    yield gm, {"type": "change_settings", "disaster": False}


def persistent_fantasy(table, seats, text):
    host, player, _ = seats
    traits = [{"name": f"{text} {n}", "value": 5, "note": text, "contagious": True} for n in "abc"]
    hero = {"character": f"{text} hero"}
    paper = {"characters": f"{text} old: Wits 3, {text} 2", "the_list": f"{text} old, Ben"}
    yield host, {"type": "bring_from_paper", **paper}
    yield host, {"type": "change_settings", "death": "may_die", "negotiation": "brainstorm"}
    yield player, {"type": "create_character", "name": hero["character"], "traits": traits}
    yield portrait(table, player)
    for _ in range(4):
        yield host, {"type": "add_entry", "player": player, **hero}
    yield player, {"type": "mark_out", "how": text, **hero}
    yield host, {"type": "end_session"}
    yield host, {"type": "start_session", "present": list(table.live.state.players())}
    yield player, {"type": "pass_casting"}
    yield player, {"type": "pass_casting", "passing": False}
    yield host, {"type": "confirm_cast"}
    yield player, {"type": "tell_return", "how": text, **hero}
    yield host, {"type": "create_npc", "name": "Wolf", "traits": [{"name": "Teeth", "value": 30}]}
    yield host, {"type": "open_conflict", "sides": [hero["character"], "Wolf"]}
    yield host, {"type": "invoke", "character": "Wolf", "trait": f"{text} a"}
    yield player, {"type": "spend_entry", "how": text, **hero}
    yield player, {"type": "stake_life", "how": text, **hero}
    yield host, {"type": "roll", "anyway": True}
    yield player, {"type": "propose", "text": text, "grants": [{"name": text, **hero}]}
    yield None, {"type": "make_offer", "text": text}
    yield None, {"type": "accept_offer"}
    yield player, {"type": "choose_fate", "dies": False, "how": text, **hero}
    yield None, {"type": "settle_contagion"}
    yield host, {"type": "change_settings", "negotiation": "winner_offers"}
    yield host, {"type": "open_conflict", "sides": [hero["character"], "Wolf"]}
    yield player, {"type": "invoke", "trait": f"{text} b", **hero}
    yield player, {"type": "describe", "how": text, **hero}
    yield host, {"type": "roll", "anyway": True}
    yield None, {"type": "make_offer", "grants": [{"name": text, "character": "Wolf"}]}
    yield None, {"type": "ask_for_other", "text": text}
    yield None, {"type": "veto"}
    yield _skipping(table, seats)
    yield None, {"type": "roll_again"}
    yield None, {"type": "let_go"}
    yield host, {"type": "change_settings", "solo": True}
    among = [{"role": text, "traits": [text]}]
    yield player, {"type": "face_opponent", "opponent": text, "stakes": text, "among": among}
    foe = table.live.state.game_state.characters[
        list(table.live.state.game_state.fight.fighters)[-1]
    ]
    for each in table.live.state.game_state.fight.fighters[foe.id].invocations:
        yield player, {"type": "withdraw", "character": foe.id, "trait": each.trait}
    yield player, {"type": "oracle_turn"}
    yield None, {"type": "let_go"}
    yield host, {"type": "change_settings", "solo": False}
    old = {"character": f"{text} old"}
    yield host, {"type": "add_entry", "player": seats[2], **old}
    yield seats[2], {"type": "take_respite", "how": text, **old}
    yield host, {"type": "bring_back", "reason": text, **old}
    yield host, {"type": "add_entry", "player": player, **hero}
    entry = table.live.state.game_state.the_list[-1].id
    yield host, {"type": "remove_entry", "entry": entry, "reason": text}
    yield player, {"type": "gain_trait", "name": "Taint", "value": 1, "kind": "lycanthropy", **hero}
    yield player, {"type": "use_trait", "trait": "Taint", **hero}
