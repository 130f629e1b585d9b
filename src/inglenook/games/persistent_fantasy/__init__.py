"""Persistent Fantasy: `GAME`, its commands, and exact odds."""

from inglenook.games.persistent_fantasy.odds.asking import (
    Odds as Odds,
    conflict_odds as conflict_odds,
    pairwise_odds as pairwise_odds,
)
from inglenook.games.persistent_fantasy.rules.characters.groups import (
    DeclareGroup as DeclareGroup,
    DissolveGroup as DissolveGroup,
    NewMember as NewMember,
)
from inglenook.games.persistent_fantasy.rules.characters.harm import (
    MarkOut as MarkOut,
    TellReturn as TellReturn,
)
from inglenook.games.persistent_fantasy.rules.characters.kinds import (
    DefineKind as DefineKind,
    TellConsequence as TellConsequence,
    TransformTrait as TransformTrait,
    UseTrait as UseTrait,
)
from inglenook.games.persistent_fantasy.rules.characters.making import (
    CreateCharacter as CreateCharacter,
    CreateNpc as CreateNpc,
    NameCharacter as NameCharacter,
    SetWant as SetWant,
)
from inglenook.games.persistent_fantasy.rules.characters.roles import (
    HandOver as HandOver,
    Lend as Lend,
    TakeCharacter as TakeCharacter,
)
from inglenook.games.persistent_fantasy.rules.characters.traits import (
    ChangeTrait as ChangeTrait,
    GainTrait as GainTrait,
    NewTrait as NewTrait,
    SettleContagion as SettleContagion,
)
from inglenook.games.persistent_fantasy.rules.conflict.answers import (
    AcceptOffer as AcceptOffer,
    AskForOther as AskForOther,
    Veto as Veto,
)
from inglenook.games.persistent_fantasy.rules.conflict.closing import (
    ChooseFate as ChooseFate,
    LetGo as LetGo,
)
from inglenook.games.persistent_fantasy.rules.conflict.invocations import Describe as Describe
from inglenook.games.persistent_fantasy.rules.conflict.offers import (
    MakeOffer as MakeOffer,
    NewGrant as NewGrant,
    Propose as Propose,
)
from inglenook.games.persistent_fantasy.rules.conflict.opening import (
    OpenConflict as OpenConflict,
    Opponent as Opponent,
    RollAgain as RollAgain,
)
from inglenook.games.persistent_fantasy.rules.conflict.pools import (
    Invoke as Invoke,
    SpendEntry as SpendEntry,
    StakeLife as StakeLife,
    Withdraw as Withdraw,
)
from inglenook.games.persistent_fantasy.rules.conflict.rolling import Ready as Ready, Roll as Roll
from inglenook.games.persistent_fantasy.rules.conflict.sides import (
    JoinConflict as JoinConflict,
    LeaveConflict as LeaveConflict,
    SetSides as SetSides,
    SetStance as SetStance,
    TakeSide as TakeSide,
)
from inglenook.games.persistent_fantasy.rules.game import GAME as GAME
from inglenook.games.persistent_fantasy.rules.paper import BringFromPaper as BringFromPaper
from inglenook.games.persistent_fantasy.rules.rulings import (
    AddEntry as AddEntry,
    AdjustDice as AdjustDice,
    BringBack as BringBack,
    ChangeCast as ChangeCast,
    ChangeEntry as ChangeEntry,
    DropConflict as DropConflict,
    RemoveEntry as RemoveEntry,
    SetHarm as SetHarm,
)
from inglenook.games.persistent_fantasy.rules.sessions import NoteSituation as NoteSituation
from inglenook.games.persistent_fantasy.rules.settings import ChangeSettings as ChangeSettings
from inglenook.games.persistent_fantasy.rules.solo import (
    FaceOpponent as FaceOpponent,
    OracleTurn as OracleTurn,
)
from inglenook.games.persistent_fantasy.rules.the_list.casting import (
    ConfirmCast as ConfirmCast,
    PassCasting as PassCasting,
)
from inglenook.games.persistent_fantasy.rules.the_list.consent import (
    GiveConsent as GiveConsent,
    TakeRespite as TakeRespite,
)
from inglenook.games.persistent_fantasy.rules.the_list.entries import Renounce as Renounce
