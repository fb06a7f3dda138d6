from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.db import transaction

from config.common.commands import SiteCommand
from config.common.files.limits import FILE_BYTES, BadFileError
from config.common.text import fold
from games.decks.corrections import LEVELS
from games.decks.files.reading import Reading, Source
from games.decks.files.word_columns import ROLES
from games.decks.files.word_files import WordEntry, read_words
from games.decks.models import WordList
from games.decks.shelves import WordShelf

LISTED = 20


def roles(text: str) -> tuple[str, ...]:
    found = tuple(role.strip().lower() for role in text.split(","))
    if not set(found) <= {"", *ROLES}:
        raise ArgumentTypeError(f"give one of these for each column: {', '.join(ROLES)}")
    return found


def levels(text: str) -> dict[str, int | None]:
    pairs = [pair.rpartition("=") for pair in text.split(",")]
    if not all(name.strip() and level.strip() in LEVELS for name, _sign, level in pairs):
        raise ArgumentTypeError("give each level 1, 2, 3, 4 or none, as in A1=1,A2=2")
    return {fold(name): LEVELS[level.strip()] for name, _sign, level in pairs}


class Command(SiteCommand):
    help = "Add the words in a file to a word list, which is created if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--list", required=True, metavar="NAME", dest="name")
        parser.add_argument("--language", default="", metavar="CODE")
        parser.add_argument("--column", type=int, metavar="N", help="of a table, from 1")
        parser.add_argument("--shape", default="", choices=["lines", "commas", "table"])
        parser.add_argument("--header-row", type=int, metavar="LINE", help="0 for none")
        parser.add_argument(
            "--columns", default=(), type=roles, metavar="ROLE,ROLE,…", help=", ".join(ROLES)
        )
        parser.add_argument(
            "--levels", default={}, type=levels, metavar="NAME=N,…", help="N is 1 to 4, or none"
        )
        parser.add_argument(
            "--keep-marks", action="store_true", help="numbers or bullets in front of the words"
        )

    def handle(self, *args: Any, file: str, name: str, language: str, **options: Any) -> None:
        word_list = WordList.objects.filter(name_key=fold(name)).first() or WordList(name=name)
        try:
            language = WordList._meta.get_field("language").clean(language, None)
            word_list.language = word_list.language or language
            word_list.full_clean()
            with Path(file).open("rb") as opened:
                content = opened.read(FILE_BYTES + 1)
            how = (language or word_list.language, options["shape"], options["column"])
            choices = (options[key] for key in ("header_row", "columns", "levels", "keep_marks"))
            reading = read_words(Source(content, file, *how, *choices))
        except ValidationError as error:
            raise CommandError(
                f"Check --list and --language. {' '.join(error.messages)}"
            ) from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except BadFileError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        if reading.refused or not reading.entries:
            causes = " ".join(reading.refused[:5]) or "The file holds no words."
            raise CommandError(f"{causes} Nothing was changed.")
        with transaction.atomic():
            word_list.save()
            plan = WordShelf(word_list).add(reading.entries)
        counts = f"Added {len(plan.new)} words to “{word_list}”; {len(plan.repeated)} were repeats."
        self.stdout.write(" ".join([counts, *reading.notes]))
        self.list_the_rest(reading, plan.repeated, options["levels"], options["verbosity"] > 1)

    def list_the_rest(
        self,
        reading: Reading[WordEntry],
        repeats: list[WordEntry],
        mapped: dict[str, int | None],
        in_full: bool,
    ) -> None:
        lines = [f"Left out: {each}" for each in reading.left_out]
        lines += [f"Repeated: {entry.text}" for entry in repeats]
        for line in lines if in_full else lines[:LISTED]:
            self.stdout.write(line)
        if not in_full and len(lines) > LISTED:
            self.stdout.write(f"… and {len(lines) - LISTED} more, which --verbosity 2 lists.")
        if any(not level and fold(name) not in mapped for name, level in reading.levels.items()):
            self.stdout.write("To map unknown levels, import into a new list with --levels A1=1,….")
