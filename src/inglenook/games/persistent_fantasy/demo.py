"""The Salt Road: three nights with whoever turned up, and a fourth under way."""

from inglenook.campaign.world.drawing import Draw
from inglenook.games import persistent_fantasy as fantasy
from inglenook.games.persistent_fantasy.present.view import FantasyView
from inglenook.games.persistent_fantasy.rules.state import State
from inglenook.table.demos import Demo
from inglenook.table.library import Campaign

ANN, BEN, CHO, DEV, ELI = "Ann", "Ben", "Cho", "Dev", "Eli"
OSS, SENN = "Brother Oss", "Margrave Senn"


def _traits(written: str) -> tuple[fantasy.NewTrait, ...]:
    """From "Shaman 3, Hungry blade 2 corruption"."""
    traits = []
    for trait in written.split(", "):
        *name, value, kind = (trait if trait[-1].isalpha() else f"{trait} plain").split()
        traits.append(fantasy.NewTrait(name=" ".join(name), value=int(value), kind=kind))
    return tuple(traits)


class _Story(Demo[State, FantasyView]):
    def night(self, present: list[str], situation: str) -> None:
        self.start_session(present)
        if self.view(ANN).casting:
            self.play(present[0], fantasy.ConfirmCast())
        self.play(present[0], fantasy.NoteSituation(text=situation))

    def hero(self, player: str, name: str, description: str, traits: str) -> None:
        made = fantasy.CreateCharacter(name=name, description=description, traits=_traits(traits))
        self.play(player, made)

    def npc(self, player: str, name: str, description: str, traits: str) -> None:
        made = fantasy.CreateNpc(name=name, description=description, traits=_traits(traits))
        self.play(player, made)

    def wants(self, player: str, character: str, want: str) -> None:
        self.play(player, fantasy.SetWant(character=character, want=want))

    def conflict(self, player: str, stakes: str, *sides: str | tuple[str, ...]) -> None:
        self.play(player, fantasy.OpenConflict(sides=sides, stakes=stakes))

    def invoke(self, player: str, who: str, trait: str, how: str = "", half: bool = False) -> None:
        self.play(player, fantasy.Invoke(character=who, trait=trait, how=how, half=half))

    def roll(self, player: str, hands: str) -> None:
        self.dice.script(*map(int, hands.replace(" ", "")))
        self.play(player, fantasy.Roll(anyway=True))

    def offer(self, player: str, text: str, *grants: fantasy.NewGrant) -> None:
        self.play(player, fantasy.MakeOffer(text=text, grants=grants))

    def accept(self, *players: str) -> None:
        for player in players:
            self.play(player, fantasy.AcceptOffer())


def _the_dry_well(story: _Story) -> None:
    story.night([ANN, BEN, CHO], "The last well on the Salt Road has run dry, and it is singing.")
    story.hero(ANN, "Moh", "a well-finder", "Born in the desert 4, Shaman 3, Fisher 1")
    story.hero(BEN, "Ila", "a disgraced guard", "Duellist 5, Hungry blade 3 corruption, Proud 2")
    trader = "Haggler 4, Knows every road 3, Rule the Salt Road 2 goal"
    story.hero(CHO, "Tamsin", "a caravan mistress", trader)
    story.wants(ANN, "Moh", "the water back")
    story.wants(BEN, "Ila", "something worth guarding")
    story.wants(CHO, "Tamsin", "to be paid")
    singer = "the singer in the well"
    story.npc(CHO, "", singer, "Drowning song 5, Older than the road 3")
    story.speak(CHO, "Tamsin", "“I pay a well-finder, and I have *found* the well. Down you go.”")
    story.conflict(CHO, "Who comes back up the rope?", ("Moh", "Ila"), singer)
    story.invoke(ANN, "Moh", "Shaman", "The water has not dried up. I can hear it listening.")
    story.invoke(CHO, singer, "Drowning song", "The well stands up behind me like a curtain.")
    story.invoke(ANN, "Moh", "Born in the desert", "I know how not to drink.", half=True)
    story.invoke(BEN, "Ila", "Duellist", "I draw, with no room to swing.", half=True)
    story.invoke(CHO, singer, "Proud", "I ask the guard if she is frightened of a song.")
    story.roll(BEN, "54321 42 6654311")
    lungs = fantasy.NewGrant(character="Moh", name="Salt water in the lungs", kind="doom")
    story.offer(CHO, "She lets them go for the price of one breath, and takes it from Moh.", lungs)
    story.accept(ANN, BEN)
    story.write(CHO, "They climb out at dawn. On the way up, Moh finds that he knows her name.")
    story.play(ANN, fantasy.NameCharacter(character=singer, name="Ulmeth"))
    story.conflict(BEN, "Does the caravan wait until Moh can walk?", "Ila", "Tamsin")
    story.invoke(BEN, "Ila", "Hungry blade", "I loosen the sword. It has hummed since the well.")
    story.invoke(CHO, "Tamsin", "Haggler", "“Forty camels, two days of water. You do the sum.”")
    story.roll(CHO, "653 5421")
    story.offer(BEN, "The blade drinks from the lead camel. The caravan waits.")
    story.accept(CHO)
    story.speak(CHO, "Tamsin", "“That camel goes on your account.” I let her see me write it.")
    story.aside(BEN, "I only meant to wave it about!")
    story.sum_up(
        "The singer in the well",
        "Moh and Ila went down the dry well and met Ulmeth, who is stealing the "
        "road’s water. Moh came back with the sea in his lungs. Ila held the caravan for him at "
        "swordpoint, and Tamsin has not forgiven it.",
    )


def _the_toll(story: _Story) -> None:
    story.night(
        [BEN, CHO, DEV, ELI], "The Margrave has chained the pass, and put a price on water."
    )
    monk = "Iron stomach 3, Reads dead tongues 5, Moon-cursed 3 lycanthropy"
    story.hero(DEV, OSS, "a runaway monk", monk)
    story.hero(ELI, "Wren", "a goatherd", "Sure-footed 4, Sling 3, Trusts Oss 2")
    story.wants(DEV, OSS, "to be indoors by moonrise")
    story.wants(ELI, "Wren", "her high pasture back")
    story.npc(DEV, SENN, "a taxer of rain", "Forty spears 6, Vain 3")
    story.speak(DEV, SENN, "“I did not make the drought, madam. I merely own the pass.”")
    story.conflict(DEV, "Is the chain cut?", ("Ila", "Tamsin", "Wren"), SENN)
    story.invoke(BEN, "Ila", "Duellist", "I walk up to the chain, and ask who is best.")
    story.invoke(CHO, "Tamsin", "Vain", "I wonder aloud whether a great lord would need help.")
    story.invoke(ELI, "Wren", "Sling", "I put out the lantern on the gatehouse.", half=True)
    story.invoke(DEV, SENN, "Forty spears", "“All of them are best. Take her.”")
    story.roll(ELI, "54422 321 3 655321")
    story.offer(DEV, "Ila is hanged from the chain as a warning.")
    story.play(BEN, fantasy.Veto())
    story.write(BEN, "The blade cuts the noose unasked, and Ila falls thirty feet into the thorns.")
    story.speak(
        ELI, "Wren", "“There is another way, but only tonight. Why has the monk gone pale?”"
    )
    story.conflict(DEV, "Do they get over by the goat path?", ("Wren", OSS), SENN)
    story.invoke(
        ELI, "Wren", "Sure-footed", "I lead forty camels along a ledge meant for one goat."
    )
    story.invoke(
        DEV, OSS, "Moon-cursed", "“Walk well ahead, child. Whatever you hear, it is goats.”"
    )
    story.invoke(DEV, SENN, "Forty spears", "I have spared a few for the heights.", half=True)
    story.roll(ELI, "6652 431 521")
    fear = fantasy.NewGrant(character=SENN, name="Fears the moon")
    story.offer(ELI, "They are over by moonset. Behind them the torches go out, one by one.", fear)
    story.accept(DEV)
    owed = "He wakes in a sheepfold, wearing a sentry's ring."
    story.play(DEV, fantasy.TellConsequence(character=OSS, trait="Moon-cursed", how=owed))
    members = (fantasy.NewMember(character="Wren"), fantasy.NewMember(character=OSS))
    story.play(ELI, fantasy.DeclareGroup(name="The Goat Path", members=members))
    story.play(CHO, fantasy.UseTrait(character="Tamsin", trait="Rule the Salt Road"))
    story.sum_up(
        "The goat path",
        "Margrave Senn chained the pass and nearly hanged Ila from it. A goatherd, Wren, "
        "took the caravan over by night, while her friend Brother Oss did something terrible "
        "to the sentries.",
    )


def _the_drowned_market(story: _Story) -> None:
    story.night([ANN, BEN, CHO], "All the missing water has turned up, in the market at Qaresh.")
    for player, name in [(BEN, "Ila"), (CHO, "Tamsin"), (CHO, "Ulmeth")]:
        story.play(player, fantasy.TakeCharacter(character=name))
    story.wants(ANN, "Moh", "his breath back")
    story.wants(CHO, "Tamsin", "to own whatever holds the water")
    story.write(CHO, "Melons bob past upper windows. On the fountain, Ulmeth is combing her hair.")
    story.conflict(CHO, "Whose voice does the flood obey?", "Moh", "Ulmeth")
    story.invoke(ANN, "Moh", "Shaman", "I wade in up to the chest, and greet it as a cousin.")
    story.invoke(CHO, "Ulmeth", "Older than the road", "I knew it when it was rain.")
    story.roll(ANN, "531 531")
    story.invoke(ANN, "Moh", "Salt water in the lungs", "I cough up the tune that she left in me.")
    story.invoke(CHO, "Ulmeth", "Drowning song", "I call every stolen well by its name.")
    story.invoke(ANN, "Moh", "Fisher", "I give her line, and wait for her to breathe.")
    story.roll(ANN, "66521 54432")
    verse = fantasy.NewGrant(character="Ulmeth", name="Owes Moh a verse")
    story.offer(ANN, "The flood turns like a dog called home, and lies down in the cistern.", verse)
    story.accept(CHO)
    story.conflict(CHO, "Who holds the key to the cistern?", "Tamsin", "Ila", "Moh")
    story.invoke(CHO, "Tamsin", "Rule the Salt Road", "“Somebody responsible ought to have it.”")
    story.play(CHO, fantasy.SpendEntry(character="Tamsin", how="The lock is one that I sold."))
    story.invoke(BEN, "Ila", "Hungry blade", "It is out before I have decided anything.")
    story.invoke(ANN, "Moh", "Born in the desert", "“Nobody owns a well.”", half=True)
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
    story.note(CHO, "place", "Salt Road", "Nineteen wells long. Tamsin means to own all of them.")
    theft = story.note(ANN, "thread", "The stolen water", "Where is Ulmeth taking it?")
    _the_toll(story)
    story.note(ELI, "place", "The pass", "Margrave Senn has chained it. Wren knows a way round.")
    story.note(DEV, "thread", "The sentry’s ring", "Brother Oss cannot get it off his finger.")
    story.note(BEN, "house_rule", "Last words", "Whoever goes out says one thing more, unopposed.")
    _the_drowned_market(story)
    story.note(BEN, "place", "Qaresh", "A market city, with every well’s water under its floor.")
    story.wrap_up(ANN, "Something in the cistern has learned the second verse.", theft)
    story.night([ANN, BEN, CHO, DEV], "The Margrave has come to Qaresh, and has brought a ram.")
    story.play(CHO, Draw())
    for player, name, want in [
        (ANN, "Moh", "the water left free"),
        (BEN, "Ila", "a word with Tamsin"),
        (CHO, "Tamsin", "to keep the key"),
        (DEV, SENN, "the cistern, before moonrise"),
    ]:
        if story.seat(player) in story.view(player).without_character:
            story.play(player, fantasy.TakeCharacter(character=name))
        story.wants(player, name, want)
    story.speak(BEN, "Ila", "I climb out of a horse trough, nine days drowned. “Where is she?”")
    story.conflict(DEV, "Does the gate of Qaresh hold?", ("Moh", "Tamsin"), SENN)
    story.invoke(DEV, SENN, "Forty spears", "“I shall count to ten. They will count to three.”")
    story.invoke(CHO, "Tamsin", "Haggler", "I offer him nine, and then eight.", half=True)
    story.invoke(CHO, "Tamsin", "Vain", "“Is that the new armour? Do ride up and down a little.”")
    story.play(DEV, fantasy.Ready())
    story.play(CHO, fantasy.Ready())
    return story
