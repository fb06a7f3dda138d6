"""Small input with a large cost: refusals, the largest files that are accepted, and an export.

Each runs in a process of its own, which reports its processor time and its peak memory.
"""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.costly import (
    ACCENTS,
    jpeg_in_passes,
    lone_cells,
    picture,
    png_claiming,
    workbook,
)
from tests.support.server import ROOT, manage

PROBE = "from tests.bench.costly import probe; probe({!r}, {!r})"
REFUSAL_SECONDS, EXPORT_SECONDS, MEGABYTES = 1, 10, 500
SHARED = '<row><c t="s"><v>0</v></c></row>'


def fractions():
    """The largest area with the most fractions, which take the most memory."""
    far = '<c r="ALL1"><v>1</v></c>'
    cells = (f"<c><v>.{n:07}1</v></c>" for n in range(74 * 20_000))
    return workbook(
        "".join(f"<row>{''.join(row)}{far}</row>" for row in zip(*[cells] * 74, strict=True))
    )


REFUSED = {
    "a log-in name of 60,000 accents": ("log_in", ACCENTS.encode),
    "a word of 60,000 accents": ("words", ACCENTS.encode),
    "a word of 20 MB of accents": ("words", lambda: ACCENTS.encode() * 170),
    "a CSV line of 2 million cells": ("history", lambda: b"a," * 2_000_000),
    "a PNG of 1 x 64 million": ("photo", lambda: png_claiming(1, 64_000_000)),
    "a WebP of 64 megapixels": ("photo", lambda: picture((8000, 8000), "WEBP", method=0)),
    "a JPEG of 5,000 passes": ("photo", lambda: jpeg_in_passes((8000, 8000), 5000)),
    "xlsx, a cell in the last column": ("words", lambda: workbook(lone_cells("XFD", [1]))),
    "xlsx, too large an area": ("words", lambda: workbook(lone_cells("ALL", range(1, 30_000)))),
    "xlsx, too many rows": ("words", lambda: workbook(lone_cells("A", range(1, 250_000)))),
    "xlsx, a string of 90 MB": ("words", lambda: workbook(SHARED, f"<si><t>{'a' * 9 * 10**7}")),
    "xlsx, one long string in every row": (
        "words",
        lambda: workbook(SHARED * 100_000, f"<si><t>{'ab ' * 30_000}</t></si>"),
    ),
}
ACCEPTED = {
    "PNG, 64 megapixels": ("photo", lambda: picture((8000, 8000), "PNG", "RGBA")),
    "eight such PNGs at once": ("photos", lambda: picture((8000, 8000), "PNG", "RGBA")),
    "GIF, 64 megapixels": ("photo", lambda: picture((8000, 8000), "GIF", "P")),
    "JPEG, 30,000 x 2,133": ("photo", lambda: picture((30_000, 2133), "JPEG", progressive=True)),
    "CMYK JPEG, 40 megapixels": (
        "photo",
        lambda: picture((8000, 5000), "JPEG", "CMYK", progressive=True),
    ),
    "WebP, 20 megapixels": ("photo", lambda: picture((5000, 4000), "WEBP", "RGBA", method=0)),
    "HEIC, 48 megapixels": ("photo", Path(__file__).with_name("48-megapixels.heic").read_bytes),
    "xlsx, two cells a million rows apart": (
        "words",
        lambda: workbook(lone_cells("CV", [1, 1_048_576])),
    ),
    "xlsx, the largest area": ("words", lambda: workbook(lone_cells("ALL", range(1, 20_001)))),
    "xlsx, a million styles": (
        "words",
        lambda: workbook(lone_cells("A", [1]), styles=f"<cellXfs>{'<xf/>' * 10**6}</cellXfs>"),
    ),
    "xlsx, the most values": ("words", fractions),
}


def probe(use, path):
    # Django is set up only in the process that this runs in.
    from django.test import RequestFactory

    from config.common.files.limits import BadFileError
    from config.common.files.photos import read_photo
    from games.decks.files.reading import Source
    from games.decks.files.word_files import read_words
    from games.exchange import readers
    from games.exchange.history import Options
    from games.exchange.writers import FORMATS
    from players.forms import LoginForm
    from players.models import Group

    content, request = Path(path).read_bytes(), RequestFactory().post("/")
    work = {
        "log_in": lambda: LoginForm(
            request, {"username": content.decode(), "password": "x"}
        ).is_valid(),
        "words": lambda: read_words(Source(content)).entries,
        "history": lambda: readers.read(content, Options()),
        "photo": lambda: read_photo(content),
        "photos": lambda: list(ThreadPoolExecutor(8).map(read_photo, [content] * 8)),
        "export": lambda: FORMATS["xlsx"](Group.objects.get(name="Club")),
    }[use]
    began = time.process_time()
    try:
        accepted = bool(work())
    except BadFileError:
        accepted = False
    seconds = time.process_time() - began
    # Unlike `ru_maxrss`, this does not include the process that started this one.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    print(json.dumps([accepted, seconds, int(peak[1]) / 1024]))


def measure(data):
    """Rows for the table: value, target and seconds. `data` holds a history of 10,000 games."""
    file, rows = data / "costly", {}
    for verb, cases, most in (
        ("refusing", REFUSED, REFUSAL_SECONDS),
        ("reading", ACCEPTED, None),
        ("exporting", {"10,000 games as xlsx": ("export", bytes)}, EXPORT_SECONDS),
    ):
        for name, (use, make) in cases.items():
            file.write_bytes(make())
            code = PROBE.format(use, str(file))
            run = manage(data, "shell", "-v0", "-c", code, cwd=ROOT, from_scratch=True)
            assert run.returncode == 0, run.stderr
            accepted, seconds, megabytes = json.loads(run.stdout)
            assert accepted == (cases is not REFUSED), name
            rows[f"{verb} {name} (s)"] = (seconds, most, None)
            rows[f"{verb} {name} (MB)"] = (megabytes, MEGABYTES, None)
    return rows


def main():
    from .__main__ import generate

    with TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
        generate(Path(folder), "history", 10_000)
        for name, (value, most, _seconds) in measure(Path(folder)).items():
            print(f"{name:56}{value:8.2f}{'  MISSED' if most and value > most else ''}")


if __name__ == "__main__":
    main()
