"""Picture decks: names as lines or a table, and a zip of such a table with its images."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from config.common.files import limits, tables
from config.common.files.limits import BadFileError
from config.common.files.photos import Photo, read_photo
from config.common.files.tables import Row
from config.common.text import tidy

from .. import drawings
from ..models import validate_language
from ..words import WORD_LENGTH, checked
from . import headers
from .card_files import is_yes
from .reading import Reading, Source

TABLE_IN_ARCHIVE = "pictures.csv"
IMAGE_ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".heif")
CAMERA_NAME = re.compile(r"\d{3}|^(image|photo|img)\b", re.IGNORECASE)


class Name(NamedTuple):
    language: str
    name: str
    synonyms: list[str]


@dataclass
class PictureEntry:
    names: list[Name] = field(default_factory=list)
    photo: Photo | None = None
    retired: bool = False
    drawing: str = ""


def synonyms_in(text: str) -> list[str]:
    return [synonym for part in re.finditer("[^,;]+", text) if (synonym := checked(part[0]))]


def read_names(source: Source) -> Reading[PictureEntry]:
    reading: Reading[PictureEntry] = Reading()
    reading.entries = list(_read_table(source, reading).values())
    return reading


def _read_table(source: Source, reading: Reading[PictureEntry]) -> dict[str, PictureEntry]:
    rows = source.sheet(reading.notes)
    if rows is None:
        text = reading.text_of(source)
        rows = tables.csv_table(text, tables.separator_of(text) or ",")
    position = headers.find_header(rows, "name")
    layout = {} if position is None else headers.layout(rows[position])
    named: set[tuple[str, str]] = set()
    pictures: dict[str, PictureEntry] = {}
    for row in rows if position is None else rows[position + 1 :]:
        with reading.line(row.line):
            name = _name(row, layout, source.language)
            label = headers.cell_under("picture", row, layout) or f"line {row.line}"
            entry = pictures.get(label, PictureEntry())
            if (label, name.language) in named:
                raise ValidationError(_("This picture already has a name in that language."))
            if name.name:
                entry.names.append(name)
                named.add((label, name.language))
            entry.retired = is_yes(headers.cell_under("retired", row, layout))
            pictures[label] = entry
    return pictures


def _name(row: Row, layout: dict[str, list[int]], language: str) -> Name:
    if not layout:
        return Name(language, checked(row.filled[0]), synonyms_in(",".join(row.filled[1:])))
    if "language" in layout:
        language = headers.cell_under("language", row, layout).lower()
    if language:
        validate_language(language)
    synonyms = synonyms_in(headers.cell_under("synonyms", row, layout))
    return Name(language, checked(headers.cell_under("name", row, layout)), synonyms)


def read_photos(
    files: Iterable[tuple[str, bytes | IO[bytes]]], language: str
) -> list[PictureEntry]:
    """A file's name becomes the picture's, unless a camera chose it."""
    entries: list[PictureEntry] = []
    for name, content in files:
        file = limits.as_file(content)
        start = file.read(4)
        file.seek(0)
        try:
            if limits.is_archive(start):
                entries += _read_archive(file, language)
            else:
                photo = read_photo(file.read(limits.PHOTO_BYTES + 1))
                entries.append(PictureEntry(_named_after(name, language), photo))
        except BadFileError as error:
            raise BadFileError(f"{name}: {error}") from error
    return entries


def _named_after(file_name: str, language: str) -> list[Name]:
    stem = tidy(PurePosixPath(file_name).stem.replace("_", " "))[:WORD_LENGTH]
    usable = stem.isprintable() and not stem.isdecimal() and not CAMERA_NAME.search(stem)
    return [Name(language, stem, [])] if stem and usable else []


def _read_archive(file: IO[bytes], language: str) -> list[PictureEntry]:
    archive = limits.open_archive(file, limits.ARCHIVE_BYTES)
    images = [
        name
        for name in archive.namelist()
        if name.lower().endswith(IMAGE_ENDINGS) and not PurePosixPath(name).name.startswith(".")
    ]
    if len(images) > limits.PHOTOS:
        raise BadFileError(_("It holds more than %(count)s pictures.") % {"count": limits.PHOTOS})
    reading: Reading[PictureEntry] = Reading()
    pictures = {}
    try:
        if TABLE_IN_ARCHIVE in archive.namelist():
            limits.check_size(archive.getinfo(TABLE_IN_ARCHIVE).file_size)
            pictures = _read_table(Source(archive.read(TABLE_IN_ARCHIVE), "", language), reading)
        if reading.refused:
            raise BadFileError(f"{TABLE_IN_ARCHIVE}: {reading.refused[0]}")
        for name in images:
            entry = pictures.setdefault(name, PictureEntry(_named_after(name, language)))
            try:
                limits.check_size(archive.getinfo(name).file_size, limits.PHOTO_BYTES)
                entry.photo = read_photo(archive.read(name))
            except BadFileError as error:
                raise BadFileError(f"{name}: {error}") from error
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise limits.damaged() from error
    if not pictures:
        raise BadFileError(_("It holds no pictures."))
    return list(pictures.values())


def _label(number: int, entry: PictureEntry) -> str:
    return f"{number}.webp" if entry.photo else str(number)


def name_rows(entries: Sequence[PictureEntry]) -> Iterator[list[str | int | None]]:
    yield ["picture", "language", "name", "synonyms", "retired"]
    for number, entry in enumerate(entries, 1):
        for language, name, synonyms in entry.names or [Name("", "", [])]:
            retired = "yes" if entry.retired else None
            yield [_label(number, entry), language, name, ", ".join(synonyms), retired]


def as_archive(entries: Sequence[PictureEntry]) -> bytes:
    entries = [replace(e, photo=drawings.as_photo(e.drawing)) if e.drawing else e for e in entries]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(TABLE_IN_ARCHIVE, tables.as_csv(name_rows(entries)))
        for number, entry in enumerate(entries, 1):
            if entry.photo:
                archive.writestr(_label(number, entry), entry.photo.full)
    return file.getvalue()
