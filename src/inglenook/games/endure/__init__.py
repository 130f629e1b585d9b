"""Endure: `GAME`, its commands, and exact odds."""

from typing import TYPE_CHECKING

from inglenook.core.lazy import lazy_exports

if TYPE_CHECKING:
    from inglenook.games.endure.calling import AskForTest, CallTest, WithdrawTest
    from inglenook.games.endure.equipment import GainItem, LoseItem, MoveItem
    from inglenook.games.endure.game import GAME
    from inglenook.games.endure.goals import (
        AddGoal,
        ApproveGoal,
        BreakGoal,
        ClaimGoal,
        DeclineGoal,
        FulfilGoal,
        RemoveGoal,
    )
    from inglenook.games.endure.house_rules import RestPreset, Words
    from inglenook.games.endure.obstacles import DropObstacle, KeepObstacle
    from inglenook.games.endure.odds import chance_of_success
    from inglenook.games.endure.pack_format import GoalIdea
    from inglenook.games.endure.packs import LoadPack, RemovePack, SetScene
    from inglenook.games.endure.rests import AskForRest, DeclineRest, Rest, SetRestOrder
    from inglenook.games.endure.rolling import Roll, SkipTest
    from inglenook.games.endure.rulings import EditSheet, SeatSurvivor, SetPool
    from inglenook.games.endure.settings import ChangeSettings
    from inglenook.games.endure.skills import BuySkill, SetAdvancement
    from inglenook.games.endure.stakes import RevealTarget, SetStakes
    from inglenook.games.endure.survivors import LoseSurvivor, MakeSurvivor, SkillTrade, SurpriseMe
    from inglenook.games.endure.wounds import GiveWound, HealWound

__all__ = [
    "GAME",
    "AddGoal",
    "ApproveGoal",
    "AskForRest",
    "AskForTest",
    "BreakGoal",
    "BuySkill",
    "CallTest",
    "ChangeSettings",
    "ClaimGoal",
    "DeclineGoal",
    "DeclineRest",
    "DropObstacle",
    "EditSheet",
    "FulfilGoal",
    "GainItem",
    "GiveWound",
    "GoalIdea",
    "HealWound",
    "KeepObstacle",
    "LoadPack",
    "LoseItem",
    "LoseSurvivor",
    "MakeSurvivor",
    "MoveItem",
    "RemoveGoal",
    "RemovePack",
    "Rest",
    "RestPreset",
    "RevealTarget",
    "Roll",
    "SeatSurvivor",
    "SetAdvancement",
    "SetPool",
    "SetRestOrder",
    "SetScene",
    "SetStakes",
    "SkillTrade",
    "SkipTest",
    "SurpriseMe",
    "WithdrawTest",
    "Words",
    "chance_of_success",
]
__getattr__ = lazy_exports(
    __name__,
    "odds",
    "calling",
    "equipment",
    "game",
    "goals",
    "house_rules",
    "obstacles",
    "pack_format",
    "packs",
    "rests",
    "rolling",
    "rulings",
    "settings",
    "skills",
    "stakes",
    "survivors",
    "wounds",
)
