from typing import Any

from django.core.management import CommandError, CommandParser

from config.common.commands import SiteCommand
from config.common.text import fold
from games.decks.files.word_files import as_lines
from games.decks.models import WordList


class Command(SiteCommand):
    help = "Print a word list, one word a line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--list", required=True, metavar="NAME", dest="name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        word_list = WordList.objects.filter(name_key=fold(name)).first()
        if word_list is None:
            known = ", ".join(map(str, WordList.objects.all())) or "none yet"
            raise CommandError(f"There is no word list “{name}”. Lists: {known}.")
        self.stdout.write(as_lines(word_list.words.values_list("text", flat=True)), ending="")
