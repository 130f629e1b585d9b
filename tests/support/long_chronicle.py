"""A campaign whose characters, notes, links and sessions all grow together."""

from inglenook import Campaign, Say
from inglenook.campaign.world.notes import AddNote
from inglenook.games.persistent_fantasy import GAME, AddEntry, CreateNpc
from inglenook.table.library import contents

NPCS_A_SESSION = 10


def long_chronicle(sessions):
    """Its state and log. Each NPC has two linked notes."""
    campaign = Campaign(GAME, ["Ann", "Ben"], seed=1)
    for session in range(sessions):
        campaign.start_session(["Ann"])
        for number in range(session * NPCS_A_SESSION, (session + 1) * NPCS_A_SESSION):
            name = f"Rider {number}"
            npc = campaign.play("Ann", CreateNpc(name=name, traits=[{"name": "Grit", "value": 2}]))
            campaign.play("Ann", Say(text=f"{name} crosses the salt.", narration=True))
            body = f"[[{name}]] follows [[Rider 0]] to [[Well {number // 2}]]."
            campaign.play("Ann", AddNote(kind="place", title=f"Well {number}", body=body))
            # These titles differ only by what a file's name cannot hold.
            marks = f"{number:b}".replace("0", "?").replace("1", "*")
            campaign.play("Ann", AddNote(kind="thread", title=f"Rumour{marks}", body=body))
        campaign.play("Ann", AddEntry(character=npc, player=campaign.seat("Ben")))
        campaign.end_session()
    return contents(campaign)
