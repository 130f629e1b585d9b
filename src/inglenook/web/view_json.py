"""A view as JSON, and its schema for OpenAPI."""

from functools import cache
from typing import Any

from pydantic import BaseModel, create_model

from inglenook.campaign.view import TableView, all_parts
from inglenook.games.catalogue import game_named


@cache
def view_model(game: str) -> type[BaseModel]:
    parts = all_parts(game_named(game))
    fields: dict[str, Any] = {part: (kind, ...) for part, kind in parts.items()}
    return create_model(f"{game.title().replace('_', '')}View", **fields)


def view_json(view: TableView) -> str:
    model = view_model(view.campaign.game)
    parts = {name: view.part(name) for name in model.model_fields}
    return model.model_construct(None, **parts).model_dump_json()
