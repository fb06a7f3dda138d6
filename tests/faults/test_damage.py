"""A database that has lost a page, and what killed processes leave behind."""

import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import django
import pytest
from django.db import connection
from django.utils import timezone

from config import data_folder
from config.backups import automatic, scratch
from config.common.commands import start_command
from games.exchange.models import Import, Stage
from players.models import Group
from tests.support.databases import about_sqlite, is_sound
from tests.support.server import ROOT, environment, eventually, manage

WARNING = "The site’s data is damaged"


def zero_a_page(data, table):
    """The first page of this table or index. Without one, the file's header."""
    file = data / "tabletally.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = database.execute("PRAGMA page_size").fetchone()
        found = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [table])
        (page,) = found.fetchone() if table else (1,)
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))


def download_backup(host):
    host.get(host.home)
    return host.post("/backup/")


@about_sqlite
@pytest.mark.parametrize("table", ["games_move", "players_player", "django_migrations", ""])
def test_a_zeroed_page_is_not_backed_up_and_a_restore_mends_it(server, host, tmp_path, table):
    sheet, good = host.open_sheet("Dice"), tmp_path / "good.zip"
    host.write(sheet, 41)
    manage(server.data, "backup", good).check_returncode()
    whole = good.read_bytes()
    server.stop()
    zero_a_page(server.data, table)
    damaged = (server.data / "tabletally.sqlite3").read_bytes()

    refused = manage(server.data, "backup", good)
    assert (refused.returncode, "`restore`" in refused.stderr) == (1, True)
    assert (good.read_bytes(), list(tmp_path.glob(".*.part"))) == (whole, [])

    assert manage(server.data, "restore", good).returncode == 0
    (aside,) = server.data.glob("backups/*.damaged/tabletally.sqlite3")
    assert (aside.read_bytes(), is_sound(server.data)) == (damaged, True)
    server.start()
    assert (host.get(sheet), 'value="41"' in host.page, WARNING in host.page) == (200, True, False)


@about_sqlite
def test_the_owner_is_told_and_good_copies_stay_until_a_restore(server, host, tmp_path):
    sheet, good = host.open_sheet("Dice"), tmp_path / "good.zip"
    manage(server.data, "backup", good).check_returncode()
    server.stop()
    for made in server.data.glob("backups/daily-*"):
        made.unlink()
    week = [server.data / f"backups/daily-2020-01-0{day}.zip" for day in range(1, 8)]
    for copy in week:
        copy.touch()
    zero_a_page(server.data, "games_move")

    server.start()
    eventually(lambda: "No daily backup" in server.log.read_text())
    assert sorted(server.data.glob("backups/daily-*")) == week
    for page in (host.home, "/admin/"):
        assert (host.get(page), WARNING in host.page) == (200, True)
    assert (download_backup(host), WARNING in host.page) == (500, True)
    assert (host.write(sheet, 12345), WARNING in host.page) == (500, True)

    restored = manage(server.data, "restore", good)
    assert (restored.returncode, "restart" in restored.stdout) == (0, False)
    assert (host.write(sheet, 7), is_sound(server.data)) == (200, True)
    assert (host.get(host.home), WARNING in host.page) == (200, False)


@about_sqlite
def test_a_backup_on_a_full_disk_says_so(server, host):
    _, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, hard))
    assert (download_backup(host), "disk is full" in host.page) == (507, True)
    assert not list(server.data.glob("scratch-*"))


@pytest.mark.parametrize("content", [b"", b"\n", bytes(67)])
def test_an_emptied_secret_key_is_made_anew(tmp_path, content):
    (tmp_path / "secret-key").write_bytes(content)
    key = data_folder.secret_key(tmp_path)
    assert (len(key), key.isprintable(), data_folder.secret_key(tmp_path)) == (67, True, key)


@about_sqlite
def test_commits_wait_for_the_drive_on_macos(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_killed_backup_is_cleared_away_but_a_running_one_is_not(server, settings, tmp_path):
    settings.DATA_DIR = server.data
    halting = (
        "import time, zipfile; from config import cli; "
        "zipfile.ZipFile.write = lambda *_: print('halted', flush=True) or time.sleep(60); "
        "cli.main()"
    )
    own = server.data / "scratch-notes/draft.txt"
    own.parent.mkdir()
    own.touch()

    def left():
        return len([*server.data.glob("scratch-*/*.sqlite3"), *tmp_path.glob(".*.part")])

    command = [sys.executable, "-c", halting, "backup", tmp_path / "backup.zip"]
    with subprocess.Popen(command, env=environment(server.data), cwd=ROOT, stdout=-1) as backup:
        assert backup.stdout.readline() == b"halted\n"
        scratch.sweep()
        while_running = left()
        backup.kill()
    assert (while_running, left()) == (2, 2)
    scratch.sweep()
    assert (left(), list(server.data.glob("scratch-*")), own.exists()) == (0, [own.parent], True)


@pytest.mark.django_db(transaction=True)
def test_a_killed_import_is_cleared_away_without_a_visit(group, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backstage = Group.objects.create(name="", hidden=True)
    backstage.player_named("Half written")
    group.imports.create(stage=Stage.WRITING, backstage=backstage)
    Import.objects.update(alive_at=timezone.now() - timedelta(hours=1))
    automatic.look()
    assert (list(Group._base_manager.all()), group.imports.get().stage) == ([group], Stage.FAILED)


def test_a_started_command_imports_nothing_from_the_current_folder(tmp_path, monkeypatch, capfd):
    (tmp_path / "django.py").write_text("print('impostor')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")
    start_command("--version")
    eventually(lambda: django.get_version() in capfd.readouterr().out)
