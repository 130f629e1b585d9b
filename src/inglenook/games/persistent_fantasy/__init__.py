"""Persistent Fantasy: `GAME`, its commands, and exact odds."""

from typing import TYPE_CHECKING

from inglenook.core.lazy import lazy_exports

if TYPE_CHECKING:
    from inglenook.games.persistent_fantasy.answers import AcceptOffer, AskForOther, Veto
    from inglenook.games.persistent_fantasy.casting import ConfirmCast, PassCasting
    from inglenook.games.persistent_fantasy.characters import (
        CreateCharacter,
        CreateNpc,
        NameCharacter,
    )
    from inglenook.games.persistent_fantasy.closing import ChooseFate, LetGo
    from inglenook.games.persistent_fantasy.consent import GiveConsent
    from inglenook.games.persistent_fantasy.contagion import SettleContagion
    from inglenook.games.persistent_fantasy.game import GAME
    from inglenook.games.persistent_fantasy.groups import DeclareGroup, DissolveGroup, NewMember
    from inglenook.games.persistent_fantasy.harm import MarkOut, TellReturn
    from inglenook.games.persistent_fantasy.kinds import (
        DefineKind,
        TellConsequence,
        TransformTrait,
        UseTrait,
    )
    from inglenook.games.persistent_fantasy.line_up import Opponent
    from inglenook.games.persistent_fantasy.odds import Odds, conflict_odds, pairwise_odds
    from inglenook.games.persistent_fantasy.offers import MakeOffer, NewGrant, Propose
    from inglenook.games.persistent_fantasy.opening import OpenConflict, RollAgain
    from inglenook.games.persistent_fantasy.paper import BringFromPaper
    from inglenook.games.persistent_fantasy.pools import Invoke, Withdraw
    from inglenook.games.persistent_fantasy.respite import TakeRespite
    from inglenook.games.persistent_fantasy.roles import HandOver, Lend, TakeCharacter
    from inglenook.games.persistent_fantasy.rolling import Ready, Roll
    from inglenook.games.persistent_fantasy.rulings import (
        AddEntry,
        BringBack,
        ChangeCast,
        ChangeEntry,
        DropConflict,
        RemoveEntry,
        SetHarm,
    )
    from inglenook.games.persistent_fantasy.sessions import NoteSituation
    from inglenook.games.persistent_fantasy.settings import ChangeSettings
    from inglenook.games.persistent_fantasy.sides import (
        JoinConflict,
        LeaveConflict,
        SetSides,
        SetStance,
    )
    from inglenook.games.persistent_fantasy.spending import SpendEntry, StakeLife
    from inglenook.games.persistent_fantasy.the_list import Renounce
    from inglenook.games.persistent_fantasy.traits import ChangeTrait, GainTrait, NewTrait

__all__ = [
    "GAME",
    "AcceptOffer",
    "AddEntry",
    "AskForOther",
    "BringBack",
    "BringFromPaper",
    "ChangeCast",
    "ChangeEntry",
    "ChangeSettings",
    "ChangeTrait",
    "ChooseFate",
    "ConfirmCast",
    "CreateCharacter",
    "CreateNpc",
    "DeclareGroup",
    "DefineKind",
    "DissolveGroup",
    "DropConflict",
    "GainTrait",
    "GiveConsent",
    "HandOver",
    "Invoke",
    "JoinConflict",
    "LeaveConflict",
    "Lend",
    "LetGo",
    "MakeOffer",
    "MarkOut",
    "NameCharacter",
    "NewGrant",
    "NewMember",
    "NewTrait",
    "NoteSituation",
    "Odds",
    "OpenConflict",
    "Opponent",
    "PassCasting",
    "Propose",
    "Ready",
    "RemoveEntry",
    "Renounce",
    "Roll",
    "RollAgain",
    "SetHarm",
    "SetSides",
    "SetStance",
    "SettleContagion",
    "SpendEntry",
    "StakeLife",
    "TakeCharacter",
    "TakeRespite",
    "TellConsequence",
    "TellReturn",
    "TransformTrait",
    "UseTrait",
    "Veto",
    "Withdraw",
    "conflict_odds",
    "pairwise_odds",
]
# `candidates` imports most of the commands, so their chapters need no mention here.
__getattr__ = lazy_exports(
    __name__, "odds", "game", "candidates", "kinds", "paper", "rulings", "settings", "sessions"
)
