"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _required(**columns: type[sa.Text | sa.Integer]) -> list[sa.schema.SchemaItem]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _per_campaign(name: str, key: list[str], *columns: sa.schema.SchemaItem) -> None:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    campaign = sa.Column("campaign", sa.Text, owner, nullable=False)
    op.create_table(name, campaign, *columns, sa.PrimaryKeyConstraint("campaign", *key))


def upgrade() -> None:
    text, number = sa.Text, sa.Integer
    op.create_table(
        "campaigns",
        *_required(id=text, game=text, revision=number, edition=text),
        sa.PrimaryKeyConstraint("id"),
    )
    _per_campaign(
        "log",
        ["sequence"],
        *_required(sequence=number, id=text, at=text, actor=text, session=number),
        *_required(lines=text, events=text),
        sa.Column("retracts", text),
        sa.Column("stands", sa.Boolean),
    )
    op.create_index("log_by_standing", "log", ["campaign", "stands", "sequence"])
    op.create_index("log_by_session", "log", ["campaign", "session", "sequence"])
    _per_campaign(
        "records",
        ["type", "id"],
        *_required(type=text, id=text, added=number, revision=number),
        sa.Column("body", text),
    )
    _per_campaign("receipts", ["command"], *_required(command=text, made=text))
    _per_campaign("snapshots", ["sequence"], *_required(sequence=number, stamp=text, body=text))
