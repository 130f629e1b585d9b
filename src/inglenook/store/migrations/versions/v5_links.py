"""A campaign's links can come with it from another server, and an owner can be signed out."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "links",
        sa.Column("campaign", sa.Text, owner, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("server", sa.Text, nullable=False),
    )
    op.create_table("revoked", sa.Column("id", sa.Text, primary_key=True))
