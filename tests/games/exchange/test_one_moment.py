"""An export is made while the group goes on. A database in memory has no second connection."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.exchange.writers import FORMATS, bgsplay
from games.models import Seat
from players.models import Group
from tests.support.server import ROOT, manage


def export_while_scores_change():
    group = Group.objects.get()

    def change_before_seats_are_read(execute, sql, *arguments):
        if 'FROM "games_seat"' in sql:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(Seat.objects.update, score=87654321).result()
        return execute(sql, *arguments)

    for write in (FORMATS["json"], FORMATS["csv"], lambda g: bgsplay.write(g.sessions.all())):
        Seat.objects.update(score=12345678)
        with connection.execute_wrapper(change_before_seats_are_read):
            print(write(group).count(b"12345678"), end=" ")
        print(write(group).count(b"87654321"))


def test_it_holds_the_group_as_it_was_at_the_start_and_holds_no_writer_up(tmp_path):
    data, plays = tmp_path / "data", tmp_path / "plays.csv"
    plays.write_text("date,game,Red,Blue\n2024-03-13,Dice,2,1")
    manage(data, "import_history", plays, "--group", "Club").check_returncode()
    script = f"import {__name__} as test; test.export_while_scores_change()"
    run = manage(data, "shell", "-v0", "-c", script, cwd=ROOT)
    assert (run.stderr, run.stdout) == ("", "2 2\n" * 3)
