"""Remembers the sessions that are deleted for good, so that no file brings them back."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from games.models import GameSession

from .history import Mark
from .models import ErasedPlay, Receipt
from .stored_plays import stored_plays


def remember_erased(group_id: int, sessions: QuerySet[GameSession], **kwargs: Any) -> None:
    """Receives `erasing_sessions`. Only ids, digests and scores are kept."""
    marks = defaultdict(list)
    imports: dict[int, int] = {}
    receipts = Receipt.objects.filter(session__in=sessions).order_by("pk")
    for session, of, *mark in receipts.values_list("session", "of", *Mark._fields):
        marks[session].append(Mark(*mark))
        imports.setdefault(session, of)
    # An older file knows the play as it was before an import updated it.
    updated = dict(receipts.exclude(replaces=None).values_list("replaces", "session"))
    earlier = Receipt.objects.filter(session__in=updated)
    for session, *mark in earlier.values_list("session", *Mark._fields):
        marks[updated[session]].append(Mark(*mark))
    uuids = dict(sessions.values_list("pk", "uuid"))
    ErasedPlay.objects.bulk_create(
        ErasedPlay(
            group_id=group_id,
            of_id=imports.get(pk),
            game_id=play.game,
            marks=[*marks[pk], Mark(str(uuids[pk]), "")],
            scores=play.scores(),
        )
        for pk, play in stored_plays(sessions).items()
    )
