"""A game's whole view as a model, which gives its JSON and its schema."""

import inspect
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, create_model

from inglenook.campaign.view.table_view import TableView, all_parts
from inglenook.core.game import Game


@cache
def view_model(game: Game[Any, Any]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name, kind in all_parts(game).items():
        part = getattr(game.view, name, None) or getattr(TableView, name)
        fields[name] = (kind, Field(description=inspect.getdoc(part.func)))
    return create_model(f"{game.id.title().replace('_', '')}View", **fields)
