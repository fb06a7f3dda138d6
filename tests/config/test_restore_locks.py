"""A restore on PostgreSQL, met at the worst moment by somebody else's transaction."""

import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.databases import needs_postgresql, query, url_for
from tests.support.server import ROOT, eventually, manage

pytestmark = needs_postgresql


@pytest.fixture
def site(tmp_path):
    """The data folder of a site with one group, and a backup from before it was renamed."""
    data, plays, backup = tmp_path / "data", tmp_path / "plays.csv", tmp_path / "backup.zip"
    plays.write_text("date,game,Red,Blue\n2024-03-13,Dice,2,1")
    manage(data, "import_history", plays, "--group", "Club").check_returncode()
    manage(data, "backup", backup).check_returncode()
    with psycopg.connect(url_for(data)) as connection:
        connection.execute("UPDATE players_group SET name = 'Renamed'")
    return data, backup


def until_clients(count, data, condition):
    others = "datname = current_database() AND backend_type ~ 'client' AND pid <> pg_backend_pid()"
    counting = f"SELECT count(*) FROM pg_stat_activity WHERE {others} AND {condition}"
    eventually(lambda: query(data, counting) == [(count,)])


def test_it_waits_for_an_open_transaction_and_is_not_in_its_way(site):
    data, backup = site
    tables = query(data, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    with ThreadPoolExecutor() as background, psycopg.connect(url_for(data)) as request:
        request.execute("SELECT 1 FROM games_seat")
        restoring = background.submit(manage, data, "restore", backup)
        eventually(lambda: list(data.glob("backups/before-restore-*.zip")))
        until_clients(2, data, "xact_start IS NOT NULL")
        for (table,) in tables:
            request.execute(f"SELECT 1 FROM {table}")
        assert request.execute("SELECT name FROM players_group").fetchall() == [("Renamed",)]
    assert restoring.result().stderr == ""
    assert query(data, "SELECT name FROM players_group") == [("Club",)]


def test_it_gives_up_on_a_transaction_that_never_ends_and_changes_nothing(site):
    data, backup = site
    impatient = (
        "from config import cli; from config.common.db import whole_site; "
        "whole_site.PATIENCE_SECONDS = 0; cli.main()"
    )
    with psycopg.connect(url_for(data)) as request:
        request.execute("SELECT 1 FROM games_seat")
        done = manage(data, "restore", backup, command=[sys.executable, "-c", impatient], cwd=ROOT)
    assert done.returncode == 1
    assert done.stderr == (
        "CommandError: The database was in use for 0 seconds without a pause. "
        "Stop the site and any backup, then try again. Nothing was restored.\n"
    )
    assert query(data, "SELECT name FROM players_group") == [("Renamed",)]


def test_a_backup_that_starts_during_one_holds_the_restored_site(site, tmp_path):
    data, backup = site
    with psycopg.connect(url_for(data), autocommit=True) as brake, ThreadPoolExecutor() as pool:
        # Stops the restore halfway, for as long as this connection holds the lock.
        brake.execute("""
            CREATE FUNCTION halt() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_advisory_xact_lock(7, 7); RETURN NULL; END';
            CREATE TRIGGER halt BEFORE INSERT ON games_seat EXECUTE FUNCTION halt();
            SELECT pg_advisory_lock(7, 7)
        """)
        try:
            restoring = pool.submit(manage, data, "restore", backup)
            until_clients(1, data, "wait_event = 'advisory'")
            saving = pool.submit(manage, data, "backup", tmp_path / "during.zip")
            until_clients(1, data, "wait_event = 'relation'")
        finally:
            brake.execute("SELECT pg_advisory_unlock(7, 7)")
    assert (restoring.result().stderr, saving.result().stderr) == ("", "")
    manage(tmp_path / "elsewhere", "restore", tmp_path / "during.zip").check_returncode()
    assert query(tmp_path / "elsewhere", "SELECT name FROM players_group") == [("Club",)]
