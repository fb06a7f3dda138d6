from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.db import transaction

from config.common.commands import SiteCommand
from config.common.files.limits import FILE_BYTES, BadFileError
from config.common.text import fold
from games.decks.files.reading import Source
from games.decks.files.word_files import read_words
from games.decks.models import WordList
from games.decks.shelves import WordShelf


class Command(SiteCommand):
    help = "Add the words in a file to a word list, which is created if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--list", required=True, metavar="NAME", dest="name")
        parser.add_argument("--language", default="", metavar="CODE")
        parser.add_argument("--column", type=int, metavar="N", help="of a table, from 1")
        parser.add_argument("--shape", default="", choices=["lines", "commas", "table"])

    def handle(self, *args: Any, file: str, name: str, language: str, **options: Any) -> None:
        word_list = WordList.objects.filter(name_key=fold(name)).first() or WordList(name=name)
        try:
            language = WordList._meta.get_field("language").clean(language, None)
            word_list.language = word_list.language or language
            word_list.full_clean()
            with Path(file).open("rb") as opened:
                content = opened.read(FILE_BYTES + 1)
            how = (language or word_list.language, options["shape"], options["column"])
            reading = read_words(Source(content, file, *how))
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
