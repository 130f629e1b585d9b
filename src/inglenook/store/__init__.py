"""The database: log, records, snapshots, migrations, backups and wake-ups."""
