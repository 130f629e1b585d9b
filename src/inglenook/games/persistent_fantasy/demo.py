"""The Salt Road: three nights with whoever turned up, and a fourth under way."""

from inglenook.campaign.world.drawing import Draw
from inglenook.games import persistent_fantasy as fantasy
from inglenook.games.persistent_fantasy.present.view import FantasyView
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.table.demos import Demo
from inglenook.table.library import Campaign

ANN, BEN, CHO, DEV, ELI = "Ann", "Ben", "Cho", "Dev", "Eli"


def _traits(written: str) -> tuple[fantasy.NewTrait, ...]:
    """From "Shaman 3, Hungry blade 2 corruption"."""
    traits = []
    for trait in written.split(", "):
        *name, value, kind = (trait if trait[-1].isalpha() else f"{trait} plain").split()
        traits.append(fantasy.NewTrait(name=" ".join(name), value=int(value), kind=kind))
    return tuple(traits)


class _Story(Demo[State, FantasyView]):
    """A campaign whose moves are made by whoever plays the character."""

    def night(self, present: list[str], situation: str) -> None:
        self.start_session(present)
        if self.view(ANN).casting:
            self.play(present[0], fantasy.ConfirmCast())
        self.play(present[0], fantasy.NoteSituation(text=situation))

    def hero(self, player: str, name: str, description: str, traits: str) -> None:
        self.play(
            player,
            fantasy.CreateCharacter(name=name, description=description, traits=_traits(traits)),
        )

    def npc(self, player: str, name: str, description: str, traits: str) -> None:
        self.play(
            player, fantasy.CreateNpc(name=name, description=description, traits=_traits(traits))
        )

    def conflict(self, player: str, stakes: str, *sides: str | tuple[str, ...]) -> None:
        self.play(player, fantasy.OpenConflict(sides=sides, stakes=stakes))

    def invoke(self, player: str, character: str, *traits: str, half: str = "") -> None:
        for trait in filter(None, (*traits, half)):
            self.play(player, fantasy.Invoke(character=character, trait=trait, half=trait == half))

    def roll(self, player: str, hands: str) -> None:
        self.dice.script(*map(int, hands.replace(" ", "")))
        self.play(player, fantasy.Roll(anyway=True))

    def offer(
        self, player: str, text: str, to: str = "", trait: str = "", kind: str | None = None
    ) -> None:
        grants = (fantasy.NewGrant(character=to, name=trait, kind=kind),) if to else ()
        self.play(player, fantasy.MakeOffer(text=text, grants=grants))

    def accept(self, *players: str) -> None:
        for player in players:
            self.play(player, fantasy.AcceptOffer())


def _the_dry_well(story: _Story) -> None:
    story.night(
        [ANN, BEN, CHO],
        "The last well on the Salt Road has run dry, and something at the bottom is singing. "
        "Moh wants the water back, Ila wants the singer, and Tamsin wants to be paid.",
    )
    story.hero(ANN, "Moh", "a well-finder", "Born in the desert 4, Shaman 3, Fisher 1")
    story.hero(BEN, "Ila", "a disgraced guard", "Duellist 5, Hungry blade 3 corruption, Proud 2")
    story.hero(
        CHO,
        "Tamsin",
        "a caravan mistress",
        "Haggler 4, Knows every road 3, Rule the Salt Road 2 goal",
    )
    story.npc(CHO, "", "the singer in the well", "Drowning song 5, Older than the road 3")
    story.speak(
        CHO,
        "Tamsin",
        "“Forty camels, and two days of water. I am paying a well-finder and I have *found* the "
        "well. Down you go.”",
    )
    story.speak(
        ANN,
        "Moh",
        "I put my ear to the stones. The water has not dried up. It is listening to something. "
        "“Tie the rope twice, Ila.”",
    )
    story.conflict(CHO, "Who comes back up the rope?", ("Moh", "Ila"), "the singer in the well")
    story.invoke(ANN, "Moh", "Shaman", half="Born in the desert")
    story.invoke(BEN, "Ila", half="Duellist")
    story.invoke(CHO, "the singer in the well", "Drowning song", "Proud")
    story.roll(BEN, "54321 42 6654311")
    story.offer(
        CHO,
        "Both climb out at dawn, but Moh's lungs never quite empty.",
        "Moh",
        "Salt water in the lungs",
        "doom",
    )
    story.accept(ANN, BEN)
    story.write(
        CHO,
        "At the bottom sits a woman made of wet salt, with the whole well standing upright behind "
        "her like a curtain. She lets them go for the price of one breath, and takes it from "
        "[[Moh]]. On the way up he finds that he knows her name.",
    )
    story.play(ANN, fantasy.NameCharacter(character="the singer in the well", name="Ulmeth"))
    story.speak(
        BEN,
        "Ila",
        "Moh cannot walk, and Tamsin is already loading. I stand in the road and loosen the "
        "sword. It has been humming since the well.",
    )
    story.conflict(BEN, "Does the caravan wait for them?", "Ila", "Tamsin")
    story.invoke(BEN, "Ila", "Hungry blade")
    story.invoke(CHO, "Tamsin", "Haggler")
    story.roll(CHO, "653 5421")
    story.offer(BEN, "The blade drinks from the lead camel. The caravan waits.")
    story.accept(CHO)
    story.speak(
        CHO,
        "Tamsin",
        "“That camel goes on your account.” I write it down where she can see me do it.",
    )
    story.aside(BEN, "I only meant to wave it about!")
    story.sum_up(
        "The singer in the well",
        "[[Moh]] and [[Ila]] went down the dry well and met [[Ulmeth]], who is stealing the "
        "road’s water. Moh came back with the sea in his lungs. Ila held the caravan for him at "
        "swordpoint, and [[Tamsin]] has not forgiven it.",
    )


def _the_toll(story: _Story) -> None:
    story.night(
        [BEN, CHO, DEV, ELI],
        "The Margrave has put a chain across the pass, and a price on water.",
    )
    story.hero(
        DEV,
        "Brother Oss",
        "a runaway monk",
        "Iron stomach 3, Reads dead tongues 5, Moon-cursed 3 lycanthropy",
    )
    story.hero(ELI, "Wren", "a goatherd", "Sure-footed 4, Sling 3, Trusts Oss 2")
    story.npc(DEV, "Margrave Senn", "who taxes the rain", "Forty spears 6, Vain 3")
    story.speak(
        DEV,
        "Margrave Senn",
        "“A silver a skin, and a silver for the skin. I did not make the drought, madam. I merely "
        "had the foresight to own the pass.”",
    )
    story.conflict(DEV, "Is the chain cut?", ("Ila", "Tamsin", "Wren"), "Margrave Senn")
    story.invoke(BEN, "Ila", "Duellist")
    story.invoke(CHO, "Tamsin", "Vain")
    story.invoke(ELI, "Wren", half="Sling")
    story.invoke(DEV, "Margrave Senn", "Forty spears")
    story.roll(ELI, "54422 321 3 655321")
    story.offer(DEV, "Ila is hanged from the chain as a warning.")
    story.play(BEN, fantasy.Veto())
    story.write(
        BEN,
        "They get the noose on her. The blade cuts the rope without being asked, and [[Ila]] "
        "falls thirty feet into the thorns. The chain stays where it was.",
    )
    story.speak(
        ELI,
        "Wren",
        "“There is another way over, if you are not fussy about edges. Only it has to be tonight. "
        "Why has the monk gone pale?”",
    )
    story.speak(
        DEV,
        "Brother Oss",
        "“No reason. What a very *round* moon. Walk well ahead of me, child, and whatever you "
        "hear, it is goats.”",
    )
    story.conflict(
        DEV, "Do they get over by the goat path?", ("Wren", "Brother Oss"), "Margrave Senn"
    )
    story.invoke(ELI, "Wren", "Sure-footed")
    story.invoke(DEV, "Brother Oss", "Moon-cursed")
    story.invoke(DEV, "Margrave Senn", half="Forty spears")
    story.roll(ELI, "6652 431 521")
    story.offer(
        ELI,
        "They are over by moonset, and Senn finds his sentries in pieces.",
        "Margrave Senn",
        "Fears the moon",
    )
    story.accept(DEV)
    story.write(
        ELI,
        "Wren leads forty camels along a ledge meant for one goat. Behind them the sentries’ "
        "torches go out, one after another. She does not look back, and in the morning she asks "
        "no questions.",
    )
    owed = "He wakes in a sheepfold, wearing a sentry's ring."
    story.play(DEV, fantasy.TellConsequence(character="Brother Oss", trait="Moon-cursed", how=owed))
    members = (fantasy.NewMember(character="Wren"), fantasy.NewMember(character="Brother Oss"))
    story.play(ELI, fantasy.DeclareGroup(name="The Goat Path", members=members))
    story.play(CHO, fantasy.UseTrait(character="Tamsin", trait="Rule the Salt Road"))
    story.sum_up(
        "The goat path",
        "[[Margrave Senn]] chained the pass and nearly hanged Ila from it. A goatherd, [[Wren]], "
        "took the caravan over by night, while her friend [[Brother Oss]] did something terrible "
        "to the sentries.",
    )


def _the_drowned_market(story: _Story) -> None:
    story.night(
        [ANN, BEN, CHO], "All the missing water has turned up at once, in the market at Qaresh."
    )
    story.play(BEN, fantasy.TakeCharacter(character="Ila"))
    story.play(CHO, fantasy.TakeCharacter(character="Tamsin"))
    story.play(CHO, fantasy.TakeCharacter(character="Ulmeth"))
    story.write(
        CHO,
        "Melons bob past the moneychangers’ upper windows. On the roof of the fountain [[Ulmeth]] "
        "is combing her hair, and every stolen well on the road is singing the descant.",
    )
    story.speak(
        ANN,
        "Moh",
        "I have coughed brine for a month, and always in the same tune. I wade in up to the "
        "chest. “You left something of yours in me.”",
    )
    story.conflict(CHO, "Whose voice does the flood obey?", "Moh", "Ulmeth")
    story.invoke(ANN, "Moh", "Shaman")
    story.invoke(CHO, "Ulmeth", "Older than the road")
    story.roll(ANN, "531 531")
    story.invoke(ANN, "Moh", "Salt water in the lungs", "Fisher")
    story.invoke(CHO, "Ulmeth", "Drowning song")
    story.roll(ANN, "66521 54432")
    story.offer(
        ANN,
        "Moh sings it back in its own voice, and the water follows him out of the gate.",
        "Ulmeth",
        "Owes Moh a verse",
    )
    story.accept(CHO)
    story.write(
        ANN,
        "For a whole verse neither gives way. Then she comes to the breath that she took from "
        "him, and it will not sing against its owner. The flood turns like a dog that hears its "
        "name, and lies down in the city’s cistern.",
    )
    story.speak(
        CHO,
        "Tamsin",
        "“All the water on the Salt Road, behind one door. Somebody responsible ought to look "
        "after that key.”",
    )
    story.conflict(CHO, "Who holds the key to the cistern?", "Tamsin", "Ila", "Moh")
    story.invoke(CHO, "Tamsin", "Rule the Salt Road")
    story.play(CHO, fantasy.SpendEntry(character="Tamsin", how="The lock is one that she sold."))
    story.invoke(BEN, "Ila", "Hungry blade")
    story.invoke(ANN, "Moh", half="Born in the desert")
    story.roll(CHO, "665321 5432 31")
    story.offer(CHO, "Tamsin has the key, and Ila goes under with the sluice gate.")
    story.accept(ANN, BEN)
    story.play(BEN, fantasy.MarkOut(character="Ila", how="swept into the cisterns"))
    story.speak(
        CHO,
        "Tamsin",
        "I had hold of her wrist, and I had hold of the key, and the sluice needed a hand to "
        "close it. That night I cross the camel off her account.",
    )
    story.sum_up(
        "The drowned market",
        "Moh outsang Ulmeth and led the flood into the cistern of Qaresh. Then the three friends "
        "fought over its key. Tamsin has it, and Ila was swept away underground.",
    )


def play() -> Campaign[State, FantasyView]:
    story = _Story(fantasy.GAME, [ANN, BEN, CHO, DEV, ELI], name="The Salt Road", seed=4)
    _the_dry_well(story)
    _the_toll(story)
    _the_drowned_market(story)
    story.night(
        [ANN, BEN, CHO, DEV],
        "The Margrave has come to Qaresh for the cistern key, and has brought a ram.",
    )
    story.play(CHO, Draw())
    for player, name in [(ANN, "Moh"), (BEN, "Ila"), (CHO, "Tamsin"), (DEV, "Margrave Senn")]:
        if story.seat(player) in story.view(player).without_character:
            story.play(player, fantasy.TakeCharacter(character=name))
    story.speak(
        BEN,
        "Ila",
        "I climb out of a horse trough in the Street of Dyers, nine days drowned and very much "
        "alive. “Where is she?”",
    )
    story.speak(
        DEV, "Margrave Senn", "“I shall count to ten, and I should like it over before moonrise.”"
    )
    story.speak(
        CHO,
        "Tamsin",
        "I lean over the gate. “Is that the new armour? Do ride up and down a little, so that we "
        "can all see.” Moh, whatever you are going to do, do it now.",
    )
    story.conflict(DEV, "Does the gate of Qaresh hold?", ("Moh", "Tamsin"), "Margrave Senn")
    story.invoke(DEV, "Margrave Senn", "Forty spears")
    story.invoke(CHO, "Tamsin", "Vain", half="Haggler")
    story.play(DEV, fantasy.Ready())
    story.play(CHO, fantasy.Ready())
    return story
