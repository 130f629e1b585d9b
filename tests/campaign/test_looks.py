from inglenook.campaign.world.looks import looks_of
from inglenook.web.templating import WEB

CHARACTERS = tuple(f"character-{number}" for number in range(198))


def test_contemporaries_differ_in_both_colour_and_emblem_and_nobody_is_a_twin():
    looks = list(looks_of(CHARACTERS).values())
    assert len(set(looks)) == len(looks)
    for start in range(len(looks) - 11):
        cast = looks[start : start + 11]
        assert len({look.colour for look in cast}) == len({look.emblem for look in cast}) == 11


def test_a_newcomer_changes_nobodys_look():
    assert looks_of(CHARACTERS[:5]).items() <= looks_of(CHARACTERS[:6]).items()


def test_every_look_has_its_art():
    colours, emblems = ((WEB / "static" / f"emblems.{kind}").read_text() for kind in ("css", "svg"))
    for look in (*looks_of(CHARACTERS).values(), looks_of(())["an obstacle"]):
        assert f'[data-colour="{look.colour}"]' in colours
        assert f'id="{look.emblem}"' in emblems
