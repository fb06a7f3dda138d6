import json
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from config.common.commands import SiteCommand
from config.common.db import bulk
from config.common.files.limits import BadFileError
from config.common.names import tidy
from games.exchange import importing, jobs, limits, readers
from games.exchange.findings import as_lines, findings
from games.exchange.history import History, Options
from games.exchange.models import Stage
from games.exchange.planning import Plan, make_plan
from games.exchange.readers.spreadsheet.words import IGNORE, ROLES
from games.models.game import Scoring
from players.management.base import find_group
from players.models import Group, Membership, User

OFFER = "  --columns {}\n    {} As in: {}"
SETTLED_BY = {
    "date_order": "Add --date-order with dmy, mdy or ymd.",
    "decimal": "Add --decimal point or --decimal comma, for the sign before a fraction.",
    "year": "Add --year YEAR.",
    "game": "Add --game NAME.",
    "columns": "Add --columns with one of these for each column: {roles}. As read: {read}",
}


def roles(text: str) -> list[str]:
    chosen = [role.strip().lower() or IGNORE for role in text.split(",")]
    if unknown := [role for role in chosen if role not in ROLES]:
        raise ArgumentTypeError(f"“{unknown[0]}” is none of: {', '.join(ROLES)}")
    return chosen


def renaming(text: str) -> tuple[str, str]:
    old, sign, new = text.rpartition("=")
    if not (old and sign and new):
        raise ArgumentTypeError("write it as 'name in the file=name here'")
    return old, new


def scoring(text: str) -> tuple[str, str]:
    game, _sign, rule = text.rpartition("=")
    if not game or rule.strip().lower() not in Scoring.values:
        raise ArgumentTypeError(f"write it as 'game=rule', with one of {', '.join(Scoring.values)}")
    return game, rule.strip().lower()


class Command(SiteCommand):
    help = "Import plays from BG Stats, BoardGameGeek, a spreadsheet or a Tabletally export."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE")
        add("--group", required=True, metavar="NAME", help="created if absent")
        add("--dry-run", action="store_true", help="say what would happen")
        add("--json", action="store_true")
        add("--date-order", default="", choices=["dmy", "mdy", "ymd"])
        add("--decimal", default="", choices=["point", "comma"])
        add("--columns", default=[], type=roles, metavar="ROLE,ROLE,…", help=", ".join(ROLES))
        add("--header-row", type=int, metavar="LINE", help="0 for none")
        add("--game", default="", metavar="NAME", help="for rows that name none")
        add("--year", type=int, help="for dates that have none")
        add("--best-score-wins", action="store_true", help="where an app's play marks no winner")
        add("--language", default="", metavar="CODE", help="tells Windows code pages apart")
        for name in ("player", "game"):
            repeated: dict[str, Any] = {"action": "append", "default": [], "dest": f"{name}s"}
            add(f"--rename-{name}", type=renaming, metavar="THERE=HERE", **repeated)
        rules = ", ".join(Scoring.values)
        add("--scoring", type=scoring, action="append", default=[], metavar="GAME=RULE", help=rules)

    def handle(self, *args: Any, file: str, group: str, dry_run: bool, **given: Any) -> None:
        options = Options(**{name: given[name] for name in vars(Options())})
        options.players, options.games = dict(given["players"]), dict(given["games"])
        options.scoring = dict(given["scoring"])
        if not 0 < len(tidy(group)) <= 60:
            raise CommandError("--group must be a name of up to 60 characters.")
        found, name = find_group(group) or Group(name=tidy(group)), Path(file).name[:255]
        try:
            with Path(file).open("rb") as opened, timezone.override(found.zone):
                history = readers.read(opened.read(limits.FILE_BYTES + 1), options)
            self.ask(history)
            plan = make_plan(found, history, options, name)
            if not dry_run:
                self.write(found, plan, name)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except BadFileError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        self.report(plan, dry_run, given["json"])
        if dry_run:
            stream = self.stderr if given["json"] else self.stdout
            for line in as_lines(findings(found, plan)):
                stream.write(line, style_func=str)

    def ask(self, history: History) -> None:
        known = {"roles": ", ".join(ROLES), "read": ",".join(c["role"] for c in history.columns)}
        asked = [
            f"{text} {SETTLED_BY[option].format(**known)}" for option, text in history.questions
        ]
        if asked:
            offers = [
                OFFER.format(",".join(each["columns"]), each["text"], each["example"])
                for each in history.readings
            ]
            raise CommandError("\n".join([*asked, *offers, "Nothing was changed."]))

    def write(self, group: Group, plan: Plan, name: str) -> None:
        is_new = not group.pk
        if is_new:
            group.time_zone = plan.history.time_zone or group.time_zone
            group.save()
            for owner in User.objects.owners():
                group.memberships.create(user=owner, role=Membership.Role.OWNER)
        bulk.use_more_memory()
        jobs.sweep(group)
        record = group.imports.create(name=name)
        try:
            jobs.claim(record, Stage.WRITING, Stage.READING)
            with jobs.staying_alive(record):
                importing.carry_out(record, plan)
        finally:
            if record.stage != Stage.DONE:
                (group if is_new else record).delete()

    def report(self, plan: Plan, dry_run: bool, as_json: bool) -> None:
        counts, notes = plan.counts, dict.fromkeys(plan.history.notes)
        if as_json:
            self.stdout.write(json.dumps(counts))
            for note in notes:
                self.stderr.write(note, style_func=str)
            return
        line = (
            "Would add {added}, update {updated}" if dry_run else "Added {added}, updated {updated}"
        )
        skipped = [f"Skipped. {reason}" for reason in counts["skipped"]]
        totals = f"{line}; {{unchanged}} unchanged, {len(skipped)} skipped.".format(**counts)
        self.stdout.write("\n".join([totals, *notes, *skipped]))
