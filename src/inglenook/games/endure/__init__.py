"""Endure: `GAME`, its commands, and exact odds."""

from inglenook.games.endure.odds import chance_of_success as chance_of_success
from inglenook.games.endure.rules.calling import (
    AskForTest as AskForTest,
    CallTest as CallTest,
    WithdrawTest as WithdrawTest,
)
from inglenook.games.endure.rules.game import GAME as GAME
from inglenook.games.endure.rules.goals import (
    AddGoal as AddGoal,
    ApproveGoal as ApproveGoal,
    BreakGoal as BreakGoal,
    ClaimGoal as ClaimGoal,
    DeclineGoal as DeclineGoal,
    FulfilGoal as FulfilGoal,
    RemoveGoal as RemoveGoal,
)
from inglenook.games.endure.rules.hand import MarkDie as MarkDie, PlanRoll as PlanRoll
from inglenook.games.endure.rules.house_rules import RestPreset as RestPreset, Words as Words
from inglenook.games.endure.rules.obstacles import (
    DropObstacle as DropObstacle,
    KeepObstacle as KeepObstacle,
)
from inglenook.games.endure.rules.pack_format import GoalIdea as GoalIdea
from inglenook.games.endure.rules.packs import (
    LoadPack as LoadPack,
    RemovePack as RemovePack,
    SetScene as SetScene,
)
from inglenook.games.endure.rules.rests import (
    AskForRest as AskForRest,
    DeclineRest as DeclineRest,
    Rest as Rest,
    SetRestOrder as SetRestOrder,
)
from inglenook.games.endure.rules.rolling import Roll as Roll, SkipTest as SkipTest
from inglenook.games.endure.rules.rulings import (
    EditSheet as EditSheet,
    SeatSurvivor as SeatSurvivor,
    SetPool as SetPool,
)
from inglenook.games.endure.rules.scenario.choices import (
    AnswerQuestion as AnswerQuestion,
    Choose as Choose,
    Scavenge as Scavenge,
    TakeRest as TakeRest,
)
from inglenook.games.endure.rules.scenario.costs import (
    HarmItem as HarmItem,
    PayCost as PayCost,
    UseUpItem as UseUpItem,
)
from inglenook.games.endure.rules.scenario.going_on import (
    BeginScenario as BeginScenario,
    DrawCard as DrawCard,
    GoOn as GoOn,
    MoveClock as MoveClock,
    PlayCard as PlayCard,
    RewriteScenario as RewriteScenario,
)
from inglenook.games.endure.rules.settings import ChangeSettings as ChangeSettings
from inglenook.games.endure.rules.skills import (
    BuySkill as BuySkill,
    SetAdvancement as SetAdvancement,
)
from inglenook.games.endure.rules.stakes import RevealTarget as RevealTarget, SetStakes as SetStakes
from inglenook.games.endure.rules.survivors import (
    LoseSurvivor as LoseSurvivor,
    MakeSurvivor as MakeSurvivor,
    SkillTrade as SkillTrade,
    SurpriseMe as SurpriseMe,
)
from inglenook.games.endure.rules.temporary_traits import (
    GainItem as GainItem,
    GiveWound as GiveWound,
    HealWound as HealWound,
    LoseItem as LoseItem,
    MoveItem as MoveItem,
)
