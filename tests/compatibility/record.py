"""Record what a release offers: `python -m tests.compatibility.record COMMIT`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
DESCRIBE = "from recorder.record import describe; describe()"


def describe():
    """Runs in the release's own checkout."""
    from . import names, offer

    record = {
        "commands": offer.commands(),
        "settings": offer.settings(),
        "routes": sorted(offer.routes()),
        "forms": offer.all_forms(),
        "template libraries": offer.template_libraries(),
        "names": names.Release().names(),
    }
    print(json.dumps(record, indent=1, sort_keys=True))


def main(commit):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=HERE.parent.parent)

    commit = git("rev-parse", "--short=7", f"{commit}^{{commit}}").decode().strip()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=git("archive", commit), check=True)
        shutil.copytree(HERE, Path(folder, "recorder"))
        record = subprocess.check_output(
            [sys.executable, "manage.py", "shell", "-v0", "-c", DESCRIBE],
            cwd=folder,
            env={**os.environ, "DJANGO_SETTINGS_MODULE": "tests.settings"},
        )
    path = HERE / "releases" / f"{commit}.json"
    path.write_bytes(record)
    print(f"Wrote {path}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
