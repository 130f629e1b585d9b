"""The Last Carriage: two sessions of Endure in the snow, and a night's disaster under way."""

from inglenook.games import endure
from inglenook.games.endure.present.sheets import Sheet
from inglenook.games.endure.present.view import EndureView
from inglenook.games.endure.rules.packs import COMMON, shipped
from inglenook.games.endure.rules.state import State
from inglenook.table.demos import Demo
from inglenook.table.library import Campaign

GM, ANN, BEN, CHO = "Gwen", "Ann", "Ben", "Cho"
_THE_MAST = """# The relay mast
## Opening
A parcel lay outside the boathouse at dawn: smoked fish, and a battery wrapped in a sock.
## The way out
The treeline | Wolves picked up the smell around noon. | Break trail to the ridge
The ridge | An hour of light is left, and wolves are below the mast. | Hold out until an answer
## Getting worse
The sun goes behind the ridge.
The wolves stop pretending to be elsewhere. | the pack
The battery dies.
## Hard choices
2 | A shot, from Old Halvard’s cabin. Then nothing. | Shepherd | go back down | stay by the radio
## The end
A rotor, very far off. | Be seen | is winched into the noise and the warm | watches it go by"""


class _Story(Demo[State, EndureView]):
    """A campaign whose moves name things in words, as its players would."""

    def sheet(self, player: str) -> Sheet:
        return next(sheet for sheet in self.view(GM).survivors if sheet.player == player)

    def id(self, player: str, name: str) -> str:
        sheet = self.sheet(player)
        ids = {pool.name: pool.id for pool in (sheet.endurance, *sheet.skills)}
        ids |= {goal.name: goal.id for goal in sheet.goals}
        ids |= {wound.name: wound.id for wound in sheet.wounds}
        return (ids | {item.name: item.id for item in sheet.items})[name]

    def survivor(
        self, player: str, name: str, words: str, goals: str, item: str, skills: dict[str, int]
    ) -> None:
        background, first, second, fault = words.split(" / ")
        command = endure.MakeSurvivor(
            name=name,
            background=background,
            traits=(first, second),
            fault=fault,
            skills=tuple(endure.SkillTrade(name=s, endurance=n) for s, n in skills.items()),
            goals=tuple(goal for goal in shipped(COMMON).goals if goal.name in goals.split(" / ")),
            items=(item,),
        )
        self.play(player, command)

    def scene(self, text: str) -> None:
        self.play(GM, endure.SetScene(text=text))

    def call(self, player: str | None, about: str, target: int, *obstacles: str) -> str:
        who = (self.sheet(player).id,) if player else ()
        test = endure.CallTest(
            survivors=who, everybody=not who, about=about, target=target, obstacles=obstacles
        )
        return self.play(GM, test)

    def roll(self, player: str, faces: str, spend: dict[str, int], *using: str) -> None:
        test = next(t for t in self.view(player).tests if t.survivor == self.sheet(player).id)
        self.dice.script(*map(int, faces))
        roll = endure.Roll(
            test=test.id,
            stakes=test.stakes,
            using=tuple(die.id for die in test.dice if die.name in using),
            spend={self.id(player, pool): points for pool, points in spend.items()},
        )
        self.play(player, roll)

    def wound(self, player: str, name: str, emotional: bool = False) -> None:
        survivor = self.sheet(player).id
        self.play(GM, endure.GiveWound(survivor=survivor, name=name, emotional=emotional))

    def fulfil(self, player: str, goal: str) -> None:
        self.play(GM, endure.FulfilGoal(survivor=self.sheet(player).id, goal=self.id(player, goal)))

    def rest(self, kind: str) -> None:
        self.play(GM, endure.Rest(everybody=True, kind=kind))

    def keep(self, name: str, *traits: str, npc: bool = False) -> None:
        self.play(GM, endure.KeepObstacle(name=name, traits=traits, npc=npc))


def play() -> Campaign[State, EndureView]:
    story = _Story(endure.GAME, [GM, ANN, BEN, CHO], gms=[GM], name="The Last Carriage", seed=1)
    story.play(GM, endure.ChangeSettings(pack="winter-wilderness"))
    _board_the_train(story)
    _leave_the_carriage(story)
    story.note(ANN, "place", "Signal hut", "A stove with no pipe, and a telephone with no voice.")
    story.note(CHO, "thread", "Is anyone coming?", "Keiko is sure that they count the carriages.")
    _cross_the_lake(story)
    story.note(BEN, "place", "The boathouse", "All that Old Halvard will share.")
    story.note(GM, "place", "The relay mast", "It has been silent since the autumn.")
    story.wrap_up(BEN, "Fresh ski tracks lead up to the ridge, and none lead down.")
    _reach_the_mast(story)
    return story


def _board_the_train(story: _Story) -> None:
    story.survivor(
        ANN,
        "Edith",
        "a district nurse / calm in a crisis / tireless on foot / too proud to ask",
        "Shepherd / Plain truth",
        "a vacuum flask",
        {"treating frostbite": 4, "talking people round": 3},
    )
    story.survivor(
        BEN,
        "Marek",
        "a sleeper-train steward / broad-shouldered / quick with a joke / craving a cigarette",
        "Fair shares / The joker",
        "a carriage key",
        {"hauling a sledge": 5, "lighting fires": 3},
    )
    story.survivor(
        CHO,
        "Keiko",
        "a touring cellist / good with my hands / light on my feet / terrified of heights",
        "Keepsake / Someone is coming",
        "a cello in a hard case",
        {"staying awake": 3, "climbing": 2},
    )


def _leave_the_carriage(story: _Story) -> None:
    story.start_session()
    story.scene(shipped("winter-wilderness").openings[2])
    story.keep("The whiteout", "no horizon", "flaying wind")
    story.write(
        GM,
        "The engine went on without you some time after three. Nobody felt the coupling go. By "
        "first light there is frost on the *inside* of the windows, and the heater has stopped "
        "ticking.",
    )
    story.speak(
        BEN,
        "Marek",
        "“Ladies and gentleman. Well, ladies. The company regrets the delay.” I am already on my "
        "knees at the steward’s locker.",
    )
    locker = story.call(BEN, "open the steward’s locker", 6)
    story.play(GM, endure.SkipTest(test=locker, item=story.id(BEN, "a carriage key")))
    for find in ("a storm lantern", "a slab of cooking chocolate", "three road flares"):
        story.play(BEN, endure.GainItem(name=find))
    story.write(
        BEN,
        "Behind the spare linen: a lantern, three flares and the cook’s secret chocolate. Marek "
        "breaks it into three, and measures the pieces against each other.",
    )
    story.speak(
        CHO,
        "Keiko",
        "“They will count the carriages at the next station. Someone is coming.” I still put my "
        "coat on. I still pick up the cello.",
    )
    story.aside(ANN, "You are *not* carrying that through a blizzard.")
    story.aside(CHO, "Watch me.")
    story.scene("Along the rails, looking for the next signal hut")
    story.call(None, "keep to the track", 6, "The whiteout: no horizon")
    story.roll(ANN, "4", {"Endurance": 4}, "tireless on foot")
    story.roll(BEN, "3", {"Endurance": 2, "hauling a sledge": 3}, "broad-shouldered")
    story.roll(CHO, "52", {"Endurance": 4})
    story.wound(CHO, "frostbitten fingers")
    story.write(
        GM,
        "The case catches the wind like a sail. One moment Keiko is a step behind the "
        "lantern, and the next there is only snow. She has taken off a glove to get a better grip "
        "on the handle.",
    )
    story.call(ANN, "go back for Keiko", 8, "The whiteout: flaying wind")
    story.roll(ANN, "53", {"Endurance": 6}, "calm in a crisis", "tireless on foot")
    story.write(
        ANN,
        "Edith walks back along the rail with one boot against the steel, counting sleepers. At "
        "the ninetieth she hears it: an open A string, plucked over and over. She puts Keiko’s "
        "hand inside her own coat and does not say a word about the cello.",
    )
    story.fulfil(ANN, "Shepherd")
    story.rest("Water")
    story.sum_up(
        "Ninety sleepers",
        "Three strangers woke in a carriage that the night train had left behind, and set out "
        "along the rails. Keiko was lost in the whiteout and Edith went back for her. All "
        "three reached the signal hut, but Keiko’s hand is frostbitten.",
    )


def _cross_the_lake(story: _Story) -> None:
    story.start_session()
    story.scene("A frozen lake, with chimney smoke on the far shore")
    story.keep("The lake", "thin ice", "no cover")
    story.speak(
        ANN,
        "Edith",
        "“Round the shore is two days, and we have half a day of chocolate. Lightest first. If it "
        "cracks, lie flat, and nobody runs to help.”",
    )
    story.call(None, "cross before dark", 8, "The lake: thin ice")
    story.roll(CHO, "4", {"Endurance": 5}, "light on my feet")
    story.roll(ANN, "64", {"Endurance": 6})
    story.roll(BEN, "61", {"Endurance": 4, "hauling a sledge": 2})
    story.wound(BEN, "soaked to the skin")
    story.write(
        GM,
        "Forty paces from the far bank the ice lets go of Marek to the armpits. He shoves the "
        "sledge clear before he thinks of himself. By the time you have him out, his coat is "
        "stiff enough to stand.",
    )
    story.scene("Old Halvard’s boathouse. He will not open the cabin door.")
    story.keep("Old Halvard", "has food for one", "a good shot", npc=True)
    story.speak(
        GM,
        "Old Halvard",
        "“I have food for one until April. I have done the sum many times. You may have the "
        "boathouse.”",
    )
    story.speak(
        ANN,
        "Edith",
        "I have not asked anyone for anything in thirty years. “Please. He will be dead by "
        "morning.”",
    )
    story.call(ANN, "talk Halvard round", 8, "Old Halvard: has food for one")
    story.roll(ANN, "2", {"talking people round": 4, "Endurance": 1}, "a district nurse")
    story.wound(ANN, "begged, and was refused", emotional=True)
    story.write(
        GM,
        "A long silence, and then the sound of a second bolt. Through the door he says that there "
        "is a relay mast on the ridge. In the boathouse, everything that might burn is frozen "
        "into the floor.",
    )
    story.speak(
        CHO,
        "Keiko",
        "I unwind the strings first, one at a time, and coil them in my pocket. “Spruce top, "
        "maple back. It has been drying since 1911. It should go up nicely.”",
    )
    story.play(CHO, endure.LoseItem(item=story.id(CHO, "a cello in a hard case")))
    story.play(CHO, endure.BreakGoal(survivor=story.sheet(CHO).id, goal=story.id(CHO, "Keepsake")))
    story.play(CHO, endure.GainItem(name="four steel cello strings", to=story.sheet(CHO).id))
    story.call(BEN, "light a fire of spruce and varnish", 6)
    story.roll(BEN, "43", {"lighting fires": 4}, "soaked to the skin")
    story.write(
        BEN, "It takes on the second match and burns green. Marek cannot think of a single joke."
    )
    soaked = story.id(BEN, "soaked to the skin")
    story.play(GM, endure.HealWound(survivor=story.sheet(BEN).id, wound=soaked))
    story.rest("Company")
    story.play(GM, endure.SetAdvancement())
    story.play(
        CHO, endure.BuySkill(survivor=story.sheet(CHO).id, name="setting snares", endurance=2)
    )
    story.play(GM, endure.SetAdvancement(open=False))
    story.sum_up(
        "Spruce and varnish",
        "Marek went through the ice within sight of a cabin, and Old Halvard would not "
        "let them in. Keiko burned her cello to keep him alive. They have heard of a relay mast "
        "on the ridge.",
    )


def _reach_the_mast(story: _Story) -> None:
    story.start_session()
    story.play(GM, endure.BeginScenario(text=_THE_MAST))
    story.play(GM, endure.GoOn())
    story.keep("The mast", "iced rungs", "swaying")
    story.keep("Wolves", "patient", "many")
    keiko = story.sheet(CHO).id
    name, terms = "Get a message out", "make the relay transmit"
    story.play(GM, endure.AddGoal(survivor=keiko, name=name, fulfilled_by=terms, temporary=True))
    story.play(GM, endure.GoOn())
    story.roll(ANN, "52", {"Endurance": 3}, "tireless on foot")
    story.roll(BEN, "33", {"Endurance": 5}, "broad-shouldered")
    story.roll(CHO, "2", {"Endurance": 6})
    story.rest("Water")
    secret = "I never had a ticket for this train."
    story.play(CHO, endure.AnswerQuestion(survivor=keiko, text=secret))
    story.play(GM, endure.MoveClock())
    story.play(GM, endure.GoOn())
    story.call(BEN, "drive off the first wolf", 8, "Wolves: patient")
    story.roll(BEN, "4", {"Endurance": 6}, "broad-shouldered")
    story.speak(
        BEN,
        "Marek",
        "I light the last flare and walk straight at her. “Tickets, please.” She has no ticket, "
        "and leaves.",
    )
    story.fulfil(BEN, "The joker")
    story.call(ANN, "bind Keiko’s hands for the climb", 6)
    story.roll(ANN, "62", {"treating frostbite": 2, "Endurance": 2}, "a district nurse")
    story.write(
        ANN,
        "Edith binds each finger by itself, in strips of railway linen, and leaves the tips free.",
    )
    story.speak(
        CHO,
        "Keiko",
        "“The aerial lead has snapped, and I am the only one who can splice a steel string.” I "
        "look up. That was a mistake.",
    )
    story.aside(GM, "Take your time, @Cho. It is only thirty metres.")
    story.call(CHO, "climb to the aerial", 8, "The mast: iced rungs")
    story.play(BEN, endure.AskForRest(survivor=story.sheet(BEN).id, kind="A meal"))
