import re

from scripts.download.licences import licences


def test_the_gnu_licences_that_pillow_heif_names_are_given_in_full():
    text = licences({"pillow_heif"})
    named = set(re.findall(r"License: (L?)GPLv(\d)", text))
    assert named
    for lesser, version in named:
        assert re.search(
            rf"GNU {'LESSER ' * bool(lesser)}GENERAL PUBLIC LICENSE\s+Version {version},", text
        )
