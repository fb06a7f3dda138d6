import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.games.exchange.files import bgg, bgg_players
from tests.support.server import ROOT, manage

from .test_upgrades import contents

release = Path(__file__).parent / sys.argv[1]
release.mkdir()
with TemporaryDirectory() as folder:
    data = Path(folder)
    (data / "plays.xml").write_text(bgg((1, 'date="0000-00-00"', bgg_players(("Red", "won", 1)))))
    for command in (
        ["migrate"],
        ["shell", "-c", "from tests.released.sample import fill; fill()"],
        ["import_history", data / "plays.xml", "--group", "Club"],
        ["shell", "-c", "from django.db import connection; connection.cursor().execute('VACUUM')"],
        ["backup", release / "backup.zip"],
        [
            "export_history",
            "--group",
            "Club",
            "--format",
            "json",
            "--output",
            release / "export.json",
        ],
    ):
        run = manage(data, *command, cwd=ROOT)
        assert run.returncode == 0, run.stderr
    (release / "contents.json").write_text(json.dumps(contents(data)) + "\n")
