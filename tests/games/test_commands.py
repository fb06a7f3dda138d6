import json
import re

from django.core.management import call_command

from games.models import GameSession
from games.play.journal import Journal
from tests.support.server import manage

RECORD = {
    "game": " Pictures",
    "players": ["Zoë", "Łucja", "王"],
    "options": {"rounds": 1.0},
    "rounds": [{"right": {"王": ["Zoë", "Łucja"]}}],
}


def test_score_prints_a_line_per_file_and_needs_no_data_folder(tmp_path):
    (tmp_path / "good").write_text(json.dumps(RECORD), encoding="utf-16")
    (tmp_path / "cut").write_text("{")
    (tmp_path / "deep").write_text("[" * 100_000)
    (tmp_path / "twice").write_text('{"game": 1, "game": 2}')
    files = [tmp_path / name for name in ("cut", "good", "absent", "deep", "twice")]
    run = manage(tmp_path / "data", "score", *files)
    cut, good, absent, deep, twice = map(json.loads, run.stdout.splitlines())
    assert (good["totals"], good["winners"]) == ({"Zoë": 1, "Łucja": 1, "王": 2}, ["王"])
    assert "not valid JSON" in cut["error"]
    assert "Cannot read" in absent["error"]
    assert "nested" in deep["error"]
    assert "twice" in twice["error"]
    assert (run.returncode, "Traceback" in run.stderr) == (1, False)
    assert not (tmp_path / "data").exists()


def test_demo_plays_a_year_and_prints_a_working_log_in(db, client, capsys):
    call_command("demo")
    name, password = re.findall(r"(?:name|password): (\S+)", capsys.readouterr().out)
    page = client.post("/login/", {"username": name, "password": password}, follow=True)
    assert "In progress" in page.text
    assert GameSession.objects.counted().count() > 50
    for session in GameSession.objects.filter(logged=False).with_seats():
        totals = Journal(session).state.result().totals
        assert {seat.index: seat.score for seat in session.seating} == totals
