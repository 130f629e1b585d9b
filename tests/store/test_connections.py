from tests.support.tables import new_table, opened, say


def test_sqlite_asks_macos_to_empty_the_drives_cache(tmp_path):
    with (
        opened(tmp_path / "club.db") as tables,
        tables.store.database.one_statement() as connection,
    ):
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_postgresql_sessions_hold_no_prepared_statement_for_a_pooler_to_lose(postgres):
    with opened(postgres.new_database()) as tables:
        say(new_table(tables), *"one line for each letter".replace(" ", ""))
        with tables.store.database.one_statement() as connection:
            assert connection.exec_driver_sql("SELECT * FROM pg_prepared_statements").all() == []
