import os
import re
import subprocess
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.support import databases, prebuilt
from tests.support.server import MANAGE, environment, manage

DEVELOPMENT = {"DJANGO_SETTINGS_MODULE": "config.development.settings"}


def test_the_development_server_debugs_and_leaves_real_data_alone(tmp_path):
    real, own = tmp_path / "real", tmp_path / "own"
    if not os.environ.get("DATABASE_URL"):
        databases.provide(own, prebuilt.SERVED, None)
    variables = environment(real, TABLETALLY_DEV_DATA=str(own), **DEVELOPMENT)
    command = [*MANAGE, "runserver", "0"]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = next(m[0] for line in server.stdout if (m := re.search(r"http://\S+", line)))
            assert site.startswith("http://127.0.0.1:")
            with urlopen(f"{site}static/css/base.css") as styles:
                assert "max-age=0" in styles.headers["Cache-Control"]
            with pytest.raises(HTTPError) as missing:
                urlopen(f"{site}nowhere/")
            assert b"DEBUG = True" in missing.value.read()
        finally:
            server.terminate()
    assert (own / "secret-key").exists()
    assert not real.exists()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["serve", "--host", "127.0.0.1", "--port", "0"], "scripts/dev"),
        (["runserver", "127.0.0.2:0"], "only"),
    ],
)
def test_debug_pages_reach_no_network(tmp_path, arguments, reason):
    run = manage(tmp_path, *arguments, TABLETALLY_DEV_DATA=str(tmp_path), **DEVELOPMENT)
    assert run.returncode == 1
    assert reason in run.stderr
