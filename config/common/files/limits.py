"""What a file may hold. docs/content.md states these."""

import io
import zipfile

from django.utils.translation import gettext as _

MB = 2**20
FILE_BYTES = 20 * MB
ROWS = 200_000
COLUMNS = 100
SHEET_BYTES_UNPACKED = 100 * MB
PHOTO_BYTES = 30 * MB
PHOTO_PIXELS = 64_000_000
PHOTOS = 500
ARCHIVE_BYTES = 200 * MB
PARTS_IN_ARCHIVE = 2000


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


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def open_archive(content: bytes, most_unpacked: int) -> zipfile.ZipFile:
    """`zipfile` stops at a part's stated size, so checking the stated sizes is enough."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged() from error
    parts = archive.infolist()
    if len(parts) > PARTS_IN_ARCHIVE or sum(part.file_size for part in parts) > most_unpacked:
        message = _("Unpacked, the file is larger than %(size)s MB, or has too many parts.")
        raise BadFileError(message % {"size": most_unpacked // MB})
    # The other methods cannot be unpacked a piece at a time.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise damaged()
    return archive


def damaged() -> BadFileError:
    return BadFileError(_("The file is damaged, locked or cut off. Save it again."))
