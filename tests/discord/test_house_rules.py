"""Presets, settings and solo play, from a channel."""

from tests.support.discord import controls_of, make_character, make_survivor


def rare(member, label):
    return member.play("More").press(label)


def test_hidden_odds_stay_hidden_until_they_are_put_back(discord):
    ann = discord.founder("Endure", **{"How will you play": "Solo"})
    make_survivor(ann, "Mara")
    ann.play("Take a test")
    assert "%" in ann.slash("odds").text
    rare(ann, "Setting: Hide the odds").fill({"Hide the odds": "Yes"})
    assert "no odds" in ann.slash("odds").text
    assert "%" not in ann.slash("play").text + " ".join(controls_of(ann.page)) + discord.text
    rare(ann, "Put back every house rule").press("Yes")
    assert "%" in ann.slash("odds").text


def test_a_lone_player_faces_the_oracle(discord):
    ann = discord.founder("Persistent Fantasy", **{"How will you play": "Solo"})
    make_character(ann, "Moh")
    ann.play("Face an opponent")
    assert "Moh against " in discord.text
    assert "Waiting for Ann to invoke" in ann.text
