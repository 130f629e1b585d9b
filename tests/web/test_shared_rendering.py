"""What is shared between viewers, or remembered between taps, changes nothing that is shown."""

import operator
from random import Random

import pytest

from inglenook.campaign.seats.roles import RenameSeat
from inglenook.campaign.undo import Undo
from inglenook.campaign.view.table_view import TableView, template_parts
from inglenook.core.view import parts_of, same_for_all_in
from inglenook.plugins import all_games
from inglenook.web import templating
from inglenook.web.markdown import ForTheStage
from inglenook.web.panels import LiveScreen
from tests.support.chance import seeded
from tests.support.everyday_play import everyday_move, well_under_way
from tests.support.tables import opened


def built_afresh(view, game):
    """Each part of a view, built for this very viewer."""
    parts = {name: view.part(name) for name in template_parts(game)}
    for each in (view, view._game_view):
        for name in same_for_all_in(type(each)):
            part = getattr(type(each), name)
            parts[name] = (part.fget if isinstance(part, property) else part.func).__wrapped__(each)
    own = [name for name in parts_of(game.view) if name != "prompt"]
    parts |= {"moves_about": view.moves_about(""), "subject_move": None}
    parts["linked"] = ForTheStage(names=parts["page_names"], campaign=view.campaign.id)
    return parts | {"game_parts": {name: parts[name] for name in own}, "kept": operator.call}


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_every_panel_is_as_it_would_be_drawn_for_that_viewer_alone(game, tmp_path):
    panels, random = templating.catalogue(game.id, "panels"), Random(1)
    stored = {"chronicle", "public_chronicle"}
    panels = {n: t for n, t in panels.items() if not stored & templating.names_in(game.id, t)}
    plain = templating.templates(game.id)
    with opened(tmp_path / "club.db", seeded()) as tables:
        table = tables.create(*well_under_way(game, 3, 10, random))
        host, *_ = seats = (*table.live.state.players(), "")
        screens = {seat: (LiveScreen(table, panels), {}) for seat in seats}
        for turn in range(25):
            aside = {9: Undo(), 14: RenameSeat(seat=host, name="Gwyn")}.get(turn)
            table.act(*(host, aside) if aside else everyday_move(table.live.state, random))
            for seat, (shown, html) in screens.items():
                html |= shown.changes(table.view(seat))
                view = TableView(table.live, table.live.state.context(seat))
                parts = built_afresh(view, game)
                for name, template in panels.items():
                    expected = plain.get_template(template).render(parts, subject="").strip()
                    assert html[name] == expected
