"""What a file may hold. docs/content.md states these."""

import io
import zipfile
from typing import IO

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

MB = 2**20
FILE_BYTES = 20 * MB
ROWS = 200_000
COLUMNS = 1000
AREA = 20_000_000  # filled rows times columns
SHEET_CELLS = 3_000_000  # filled ones; a fraction takes the memory of two
SHEET_CHARACTERS = 50_000_000
CELL_CHARACTERS = 100_000
SHEET_BYTES_UNPACKED = 100 * MB
PHOTO_BYTES = 30 * MB
PHOTO_SIDE = 30_000
PHOTO_PIXELS = 64_000_000
# These take more memory per pixel. Each limit keeps a decoding under 350 MB.
HEIC_PIXELS = 50_000_000
PROGRESSIVE_PIXELS = 40_000_000  # a JPEG whose colour is as fine as its brightness
WEBP_PIXELS = 20_000_000
DEEP_HEIC_PIXELS = 16_000_000  # with more than 8 bits, finer colour, or transparency
JPEG_PASSES = 100
PHOTOS = 500
ARCHIVE_BYTES = 200 * MB
PARTS_IN_ARCHIVE = 2000
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class BadFileError(Exception):
    """Its message is for the user, and names the cause and any line."""


def at_line(line: int, cause: object) -> str:
    return _("Line %(line)s: %(cause)s") % {"line": line, "cause": cause}


def check_size(size: int, most: int = FILE_BYTES) -> None:
    if size > most:
        raise BadFileError(_("The file is larger than %(size)s MB.") % {"size": most // MB})


def check_count(count: int) -> None:
    if count > ROWS:
        raise BadFileError(_("The file has more than %(count)s lines or words.") % {"count": ROWS})


def check_width(columns: int) -> None:
    if columns > COLUMNS:
        raise BadFileError(_("The table has more than %(count)s columns.") % {"count": COLUMNS})


def check_area(rows: int, columns: int) -> None:
    if rows * columns > AREA:
        message = _("The table spans more than %(count)s cells. Split it, or delete far columns.")
        raise BadFileError(message % {"count": AREA})


def check_cells(count: int, characters: int) -> None:
    if count > SHEET_CELLS:
        message = _("The file has more than %(count)s values. Split it.")
        raise BadFileError(message % {"count": SHEET_CELLS})
    if characters > SHEET_CHARACTERS:
        message = _("The file has more than %(count)s characters. Split it.")
        raise BadFileError(message % {"count": SHEET_CHARACTERS})


def check_cell_length(length: int) -> None:
    if length > CELL_CHARACTERS:
        message = _("A cell has more than %(count)s characters.")
        raise BadFileError(message % {"count": CELL_CHARACTERS})


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def is_workbook(content: bytes) -> bool:
    """Whether it starts as xlsx, ods or xls files do."""
    return is_archive(content) or content.startswith(OLD_OFFICE)


def as_file(content: bytes | IO[bytes]) -> IO[bytes]:
    return io.BytesIO(content) if isinstance(content, bytes) else content


def open_archive(content: bytes | IO[bytes], most_unpacked: int) -> zipfile.ZipFile:
    """`zipfile` stops at a part's stated size, so checking the stated sizes is enough."""
    file = as_file(content)
    message = _("Unpacked, the file is larger than %(size)s MB, or has too many parts.")
    too_large = BadFileError(message % {"size": most_unpacked // MB})
    # `zipfile` lists every part on opening. This count is rough, so it is given room.
    entries = sum(piece.count(b"PK\x01\x02") for piece in iter(lambda: file.read(MB), b""))
    if entries > 10 * PARTS_IN_ARCHIVE:
        raise too_large
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged() from error
    parts = archive.infolist()
    if len(parts) > PARTS_IN_ARCHIVE or sum(part.file_size for part in parts) > most_unpacked:
        raise too_large
    # The other methods cannot be unpacked a piece at a time.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise damaged()
    return archive


def damaged() -> BadFileError:
    return BadFileError(_("The file is damaged, locked or cut off. Save it again."))


def old_or_locked() -> BadFileError:
    return BadFileError(_("This is an old or locked Office file. Save it as xlsx or CSV."))


def formula_without_value(line: int, column: int) -> BadFileError:
    """Programs that write workbooks often leave the calculating to the one that opens them."""
    message = _(
        "Cell %(cell)s holds a formula whose result is not stored. "
        "Open the file in a spreadsheet program, and save it again."
    )
    return BadFileError(message % {"cell": f"{get_column_letter(column)}{line}"})
