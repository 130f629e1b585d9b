"""The database's tables. A change here needs a migration; a test compares the two."""

import secrets

import sqlalchemy as sa

VERSION = 5
"""The newest migration's `revision`. Revisions are whole numbers."""
VERSION_TABLE = "inglenook_version"

metadata = sa.MetaData()


def new_edition() -> str:
    return secrets.token_hex(8)


def _campaign() -> sa.Column[str]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign", sa.Text, owner, primary_key=True)


campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    # A restore changes it, so that no process builds on what it had read before.
    sa.Column("edition", sa.Text, nullable=False),
)

log = sa.Table(
    "log",
    metadata,
    _campaign(),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("at", sa.Text, nullable=False),
    sa.Column("actor", sa.Text, nullable=False),
    sa.Column("session", sa.Integer, nullable=False),
    sa.Column("lines", sa.Text, nullable=False),
    sa.Column("events", sa.Text, nullable=False),
    sa.Column("retracts", sa.Text),
    # True for an action that stands, false for one undone, null for talk and retractions.
    sa.Column("stands", sa.Boolean),
    sa.Index("log_by_standing", "campaign", "stands", "sequence"),
    sa.Index("log_by_session", "campaign", "session", "sequence"),
)

records = sa.Table(
    "records",
    metadata,
    _campaign(),
    sa.Column("type", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("added", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    # Null once removed, so that other processes learn of the removal.
    sa.Column("body", sa.Text),
)

_covers = records.alias("covers")
LISTED = sa.exists().where(_covers.c.campaign == campaigns.c.id, _covers.c.type == "cover")
"""A campaign without a cover is still being copied in, or is being cleared away."""

receipts = sa.Table(
    "receipts",
    metadata,
    _campaign(),
    sa.Column("command", sa.Text, primary_key=True),
    # A seat, or "" where none is recorded.
    sa.Column("sender", sa.Text, primary_key=True),
    sa.Column("made", sa.Text, nullable=False),
)

pictures = sa.Table(
    "pictures",
    metadata,
    _campaign(),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

# Links that another server's secret made, so that they outlast a move. No key is among them.
links = sa.Table(
    "links",
    metadata,
    _campaign(),
    sa.Column("digest", sa.Text, primary_key=True),
    # A digest of the secret under which they are honoured, so that a new secret voids them too.
    sa.Column("server", sa.Text, nullable=False),
)

# What is signed out of the server as a whole. A restore adds to it, and takes nothing away.
revoked = sa.Table("revoked", metadata, sa.Column("id", sa.Text, primary_key=True))

snapshots = sa.Table(
    "snapshots",
    metadata,
    _campaign(),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("stamp", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
)

outbox = sa.Table(
    "outbox",
    metadata,
    _campaign(),
    sa.Column("recipient", sa.Text, primary_key=True),
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("position", sa.BigInteger, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    # Null once delivered. The handle then says where it stands, so that it can be corrected.
    sa.Column("body", sa.Text),
    sa.Column("handle", sa.Text),
    # Null unless it is still to be sent.
    sa.Column("due", sa.Double),
    sa.Column("lease", sa.Double, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("failure", sa.Text),
    sa.Column("failed_at", sa.Double),
    sa.Index(
        "outbox_pending",
        "campaign",
        "recipient",
        "position",
        sqlite_where=sa.text("due IS NOT NULL"),
        postgresql_where=sa.text("due IS NOT NULL"),
    ),
)
