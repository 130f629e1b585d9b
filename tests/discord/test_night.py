"""A night's disaster in a channel, with no browser."""

from tests.support.discord import controls_of


def test_a_gm_and_a_player_reach_the_epilogue(discord):
    gwen = discord.founder("Endure", "Gwen", **{"How will you play": "Tonight’s disaster"})
    ann = discord.seated("Ann")
    gwen.press_in_channel("Gwen: Choose a scenario").fill({"Which": "Closing day"})
    ann.play("Surprise me")
    gwen.play("Next: Car eleven")
    gwen.play("More").press("Draw a find, in private")
    assert "strudel" not in discord.text
    assert "escape rope" not in discord.text

    gwen.play("Next: Herr Stucki")
    assert "I have sacked you all" in discord.text
    ann.press_in_channel("Ann: Get Herr Stucki down")
    discord.server.dice.script(1, 1)
    ann.press_in_channel("Ann: Roll for").fill({})
    [cost] = (each for each in controls_of(gwen.slash("play").page) if each.endswith("the clock"))
    gwen.press(cost)
    assert "A snowball the size of a cat" in discord.text

    for _ in range(4):
        gwen.play("More").press("Move the clock")
    gwen.play("Next: The last test")
    discord.server.dice.script(1, 1, 1)
    ann.press_in_channel("Ann: Roll for").fill({})
    assert "Nobody got out." in discord.text
    ann.press_in_channel("Ann: Give your epilogue").fill({"What remains": "Half a cheese."})
    assert "Half a cheese." in ann.slash("recap").text
