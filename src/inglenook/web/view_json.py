"""A view as JSON."""

from inglenook.campaign.view.model import view_model
from inglenook.campaign.view.table_view import TableView
from inglenook.plugins import game_named


def view_json(view: TableView) -> str:
    model = view_model(game_named(view.campaign.game))
    parts = {name: view.part(name) for name in model.model_fields}
    return model.model_construct(None, **parts).model_dump_json()
