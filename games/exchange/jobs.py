"""An import's slow steps. Long ones get their own process, so that games are not held up."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from config.common.commands import start_command
from config.common.db import bulk
from config.common.db.locks import lock, lock_for
from config.common.files.limits import MB, BadFileError
from games.standings import upkeep
from players.models import Group

from . import hidden_groups, importing, readers
from .findings import findings
from .history import Options
from .models import BUSY, FILE_DROPPED, SILENCE, Import, Piece, Stage
from .planning import make_plan
from .readers.documents import without_user_info
from .staging import clear_backstage

PIECE_BYTES = 2 * MB
QUICK_BYTES = 20_000  # compressed
QUICK_SESSIONS = 300
PREVIEW_LIFE = timedelta(days=1)
# For each action of a host, the stage that it starts and the stage that it needs.
ACTIONS = {
    "read": (Stage.READING, Stage.PREVIEW),
    "check": (Stage.READING, Stage.PREVIEW),
    "import": (Stage.WRITING, Stage.PREVIEW),
    "undo": (Stage.UNDOING, Stage.DONE),
}


def receive(group: Group, name: str, content: bytes) -> Import:
    sweep(group)
    record = group.imports.create(name=name[:255], language=translation.get_language())
    packed = zlib.compress(without_user_info(content), 1)
    for start in range(0, len(packed), PIECE_BYTES):
        with bulk.short_transaction():
            record.pieces.create(content=packed[start : start + PIECE_BYTES])
    return record


def claim(record: Import, stage: Stage, *sources: Stage) -> bool:
    """Move to `stage` from one of `sources`, or return False, as after a double tap.

    A group writes only one import at a time.
    """
    with transaction.atomic():
        lock_for(record)
        record.refresh_from_db()
        if record.stage not in sources:
            return False
        others = record.group.imports.filter(stage__in=(Stage.WRITING, Stage.UNDOING))
        if stage != Stage.READING and others.exclude(pk=record.pk).exists():
            raise BadFileError(_("Another import is running in this group. Try again after it."))
        record.set(stage=stage, percent=0, message="")
    return True


def claim_action(record: Import, action: str, options: dict[str, Any]) -> bool:
    if claimed := action in ACTIONS and claim(record, *ACTIONS[action]):
        record.set(options=record.options | options, language=translation.get_language())
    return claimed


def discard(record: Import) -> bool:
    if is_unwritten := record.stage in (Stage.PREVIEW, Stage.FAILED):
        record.delete()
    return is_unwritten


def begin(record: Import) -> None:
    size = record.pieces.aggregate(size=Sum(Length("content")))["size"] or 0
    if size <= QUICK_BYTES and record.group.sessions.count() <= QUICK_SESSIONS:
        work(record)
    else:
        start_command("run_import", str(record.uuid))


def work(record: Import) -> None:
    """Read, write or undo the import, as its stage says."""
    undoing = record.stage == Stage.UNDOING
    with translation.override(record.language), staying_alive(record):
        try:
            if undoing:
                importing.undo(record)
            else:
                _read_or_write(record)
        except BadFileError as error:
            record.set(message=str(error))
        finally:
            if record.stage in BUSY:
                _mark_interrupted(record)
            if record.stage != Stage.PREVIEW:
                bulk.delete_in_batches(record.pieces.all(), 1)


def _read_or_write(record: Import) -> None:
    options = Options(**record.options)
    try:
        content = zlib.decompress(b"".join(record.pieces.values_list("content", flat=True)))
    except zlib.error as dropped:
        raise BadFileError(str(FILE_DROPPED)) from dropped
    with timezone.override(record.group.zone):
        history = readers.read(content, options)
    del content
    plan = make_plan(record.group, history, options, record.name)
    if record.stage == Stage.WRITING and not history.questions:
        # Names that were typed just now may make one player of two, which no preview has shown.
        if plan.seated_twice <= {*record.summary.get("seated_twice", ())}:
            importing.carry_out(record, plan)
            return
        record.set(message=_("Two people in one play have the same name. Check the names."))
    summary = plan.summary() | findings(record.group, plan)
    with transaction.atomic():
        lock(record.group_id)
        if not record.pieces.exists():
            raise BadFileError(str(FILE_DROPPED))
        record.set(stage=Stage.PREVIEW, summary=summary)


def _mark_interrupted(record: Import) -> None:
    undoing = record.stage == Stage.UNDOING
    record.refresh_from_db(fields=["summary"])  # Removing a player for good empties it.
    stage = Stage.DONE if undoing else Stage.PREVIEW if record.summary else Stage.FAILED
    record.set(stage=stage, message=record.message or _("It was interrupted. Try again."))


@contextmanager
def staying_alive(record: Import) -> Iterator[None]:
    """Keep `alive_at` recent, so that `sweep` does not take the import for a stopped one."""
    over = threading.Event()

    def heartbeat() -> None:
        while not over.wait(SILENCE.total_seconds() / 6):
            with suppress(DatabaseError):
                Import.objects.filter(pk=record.pk).update(alive_at=timezone.now())
            connection.close()

    threading.Thread(target=heartbeat, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def recover_if_stopped(record: Import) -> None:
    if record.is_busy:
        sweep(record.group)
        record.refresh_from_db()


def sweep_all() -> None:
    for group in Group.objects.filter(imports__stage__in=BUSY).distinct():
        sweep(group)
    hidden_groups.erase_abandoned()


def sweep(group: Group) -> None:
    """Clear away what a stopped process left, and previews that nobody came back to."""
    now = timezone.now()
    for record in group.imports.filter(stage__in=BUSY, alive_at__lt=now - SILENCE):
        clear_backstage(record)
        if record.stage != Stage.READING:
            upkeep.discard_drafts(group.pk)
        _mark_interrupted(record)
    stale = Import.objects.filter(stage__in=(Stage.PREVIEW, Stage.FAILED))
    stale = stale.filter(alive_at__lt=now - PREVIEW_LIFE)
    bulk.delete_in_batches(Piece.objects.filter(of__in=stale), 1)
    bulk.delete_in_batches(stale, 10)
