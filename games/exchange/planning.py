"""What an import would do. Nothing is written here."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from config.common.files.limits import BadFileError
from config.common.names import import_key
from games.models import Game, GameSession
from games.models.night import UNDATED
from players.models import Group, Player, digest

from .former_players import former_players
from .history import KEYS_IN_FILES, History, ImportedGame, Mark, Named, Options
from .matching import match_games, match_players, note_lookalikes
from .mentions import Replacer
from .models import Receipt
from .old_files import keep_forgotten
from .readers import native

WITHOUT_ID = "~"
# These say nothing about what was played.
BOOKKEEPING = ("edited_at", "started_at", "ended_at")


class EarlierImport(NamedTuple):
    mark: Mark
    session_id: int
    edited: bool
    import_id: int
    file_name: str
    game_id: int


class Step(NamedTuple):
    imported: ImportedGame
    mark: Mark
    replaces: int | None


class Match(NamedTuple):
    """A game in the file that the group has already."""

    imported: ImportedGame
    session_id: int
    sat_there: Callable[[Named], bool] = lambda named: True


@dataclass
class Plan:
    history: History
    players: dict[Named, Player] = field(default_factory=dict)
    games: dict[Named, Game] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    unchanged: int = 0
    receipts: list[Receipt] = field(default_factory=list)  # further ids of unchanged games
    met: list[Match] = field(default_factory=list)
    former: dict[int, Player] = field(default_factory=dict)  # the players removed for good
    erasers: list[Replacer] = field(default_factory=list)  # these erase their names

    @property
    def counts(self) -> dict[str, Any]:
        updated = sum(step.replaces is not None for step in self.steps)
        return {
            "added": len(self.steps) - updated,
            "updated": updated,
            "unchanged": self.unchanged,
            "skipped": self.history.skipped,
        }

    def summary(self) -> dict[str, Any]:
        history = self.history
        games = history.imported_games
        days = [each.night.date for each in games if each.night.date != UNDATED]
        uses = Counter(named for each in games for named in (each.game, *each.names()))

        def matches(found: dict[Named, Any]) -> list[dict[str, Any]]:
            rows = (
                {"name": named.name, "plays": uses[named], "here": row.name, "new": not row.pk}
                for named, row in found.items()
            )
            return sorted(rows, key=lambda row: -row["plays"])

        return {
            **self.counts,
            "kind": history.kind,
            "days": [str(min(days)), str(max(days))] if days else [],
            "notes": list(dict.fromkeys(history.notes)),
            "questions": [question._asdict() for question in history.questions],
            "columns": history.columns,
            "readings": history.readings,
            "players": matches(self.players),
            "games": matches(self.games),
        }


def _mark(history: History, imported: ImportedGame) -> Mark:
    """The digest covers what the file means, so another spelling gives the same one."""
    seats: list[tuple[Any, ...]] = [
        (
            *(_id_or_name(each) if each else "" for each in (result.player, result.partner)),
            result.text if result.score is None else f"{result.score.normalize():f}",
            *(result.winner, result.rank, result.team.lower(), result.role.lower()),
        )
        for result in imported.results
    ]
    slot = f"{imported.night.date} {_id_or_name(imported.game)}"
    fields = ((KEYS_IN_FILES.get(name, name), value) for name, value in imported.fields.items())
    about = sorted(item for item in fields if item[0] not in BOOKKEEPING)
    place = imported.night.place.lower()
    said = (slot, place, sorted(seats), str(imported.scoring), about, imported.moves)
    people = "".join(sorted(digest(seat[0])[:4] for seat in seats)[:8]).ljust(32)
    key = imported.key or f"{WITHOUT_ID}{imported.night.date}"
    return Mark(key, history.kind, people + digest(repr(said))[:32], imported.modified)


def _id_or_name(named: Named) -> str:
    return named.id or import_key(named.name)


def _player_digests(mark: Mark) -> set[str]:
    """A digest starts with four characters for each of up to eight players."""
    return set(re.findall(r"\w{4}", mark.digest[:32]))


def _sat_in(mark: Mark, named: Named) -> bool:
    full = " " not in mark.digest[:32]
    return full or digest(_id_or_name(named))[:4] in _player_digests(mark)


def _corrects(mark: Mark, known: EarlierImport, overlapping: set[int], file_name: str) -> bool:
    """A game without an id can be corrected only by a later version of the same file."""
    now, before = _player_digests(mark), _player_digests(known.mark)
    if known.import_id in overlapping:
        return now == before or not now.isdisjoint(before)
    return known.file_name == file_name and now == before


def _earlier_imports(group: Group) -> dict[str, list[EarlierImport]]:
    known = defaultdict(list)
    receipts = Receipt.objects.filter(session__group=group.pk or 0, session__hidden=False)
    more = ("session", "session__edited_at", "of__created_at", "of", "of__name", "session__game")
    for row in receipts.order_by("pk").values_list(*Mark._fields, *more):
        session, edited_at, imported_at, *origin = row[4:]
        # Our own export carries other files' marks, and may hold edits made after them.
        edited = edited_at is not None and (edited_at > imported_at or row[1] != native.KIND)
        known[row[0]].append(EarlierImport(Mark(*row[:4]), session, edited, *origin))
    return known


def make_plan(group: Group, history: History, options: Options, file_name: str) -> Plan:
    plan = Plan(history, former=former_players(group.pk or 0))
    if history.questions:
        return plan
    if history.skipped and not history.imported_games:
        causes = " ".join(history.skipped[:3])
        raise BadFileError(_("No play in the file can be read. %(causes)s") % {"causes": causes})
    imported_games = _without_duplicates(history)
    used = {named for imported in imported_games for named in (imported.game, *imported.names())}
    players, games = (
        [named for named in cast.everybody if history.is_whole_group or named in used]
        for cast in (history.players, history.games)
    )
    plan.players = match_players(group, players, options.players)
    plan.games = match_games(group, history, games, options.games)
    _compare(plan, group, imported_games, file_name)
    if plan.former:
        keep_forgotten(plan)
    note_lookalikes(group, history, plan.players)
    for step in plan.steps:
        _unname_second_seats(plan, step.imported)
    return plan


def _without_duplicates(history: History) -> list[ImportedGame]:
    latest: dict[object, ImportedGame] = {}
    for imported in history.imported_games:
        other = latest.setdefault(imported.key or imported, imported)
        if other is not imported:
            older, latest[imported.key] = (
                (other, imported) if imported.modified > other.modified else (imported, other)
            )
            history.skip(older.where, _("The file has this play twice."))
    return sorted(latest.values(), key=lambda imported: (imported.night.date, imported.order))


def _compare(plan: Plan, group: Group, imported_games: list[ImportedGame], file_name: str) -> None:
    known = _earlier_imports(group)
    ours = GameSession.objects.filter(group=group.pk or 0).order_by().values_list("uuid", "pk")
    entered_here = {str(uuid): pk for uuid, pk in ours}
    differing, overlapping = [], set()
    for imported in imported_games:
        mark = _mark(plan.history, imported)
        candidates = known.get(mark.key, [])
        if same := next((each for each in candidates if each.mark.digest == mark.digest), None):
            candidates.remove(same)
            overlapping.add(same.import_id)
            plan.met.append(Match(imported, same.session_id))
            plan.receipts += [
                Receipt(of_id=same.import_id, session_id=same.session_id, **other._asdict())
                for other in imported.other_marks
                if other.key not in known
            ]
            plan.unchanged += 1
        else:
            differing.append((imported, mark))
    for imported, mark in differing:
        candidates = known.get(mark.key, [])
        before = next((each for each in candidates if each.mark.kind == mark.kind), None)
        if not imported.key:
            related = (
                each
                for each in candidates
                if each.game_id == plan.games[imported.game].pk
                and _corrects(mark, each, overlapping, file_name)
            )
            before = max(
                related,
                key=lambda each: len(_player_digests(each.mark) & _player_digests(mark)),
                default=None,
            )
            if before:
                candidates.remove(before)
        ids = {imported.key, *(other.key for other in imported.other_marks)} - {""}
        if before:
            plan.met.append(Match(imported, before.session_id, partial(_sat_in, before.mark)))
        if before and before.mark.modified > (mark.modified or before.mark.modified):
            plan.unchanged += 1
        elif before and before.edited:
            plan.history.skip(imported.where, _("It was edited here, and stays as it is."))
        elif before:
            plan.steps.append(Step(imported, mark, before.session_id))
        elif here := [
            key for key in ids if key[0] != WITHOUT_ID and (key in known or key in entered_here)
        ]:
            plan.unchanged += 1
            others = (each.session_id for each in known.get(here[0], ()))
            plan.met.append(Match(imported, entered_here.get(here[0]) or next(others, 0)))
        else:
            plan.steps.append(Step(imported, mark, None))


def _unname_second_seats(plan: Plan, imported: ImportedGame) -> None:
    seated: set[int] = set()
    for result in imported.results:
        for role in ("player", "partner"):
            if (named := getattr(result, role)) is None:
                continue
            if id(player := plan.players[named]) in seated:
                setattr(result, role, None)
                message = _("%(name)s sits twice in some plays. The second seat has no name.")
                plan.history.note(message % {"name": player.name})
            seated.add(id(player))
