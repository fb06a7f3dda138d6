"""Updates the stored standings when results change. An older change takes more work."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import IntegerField

from config.common.db import bulk
from config.common.db.locks import lock
from config.common.db.prepared import Prepared
from games.models import Game, GameSession
from games.models.session import GameSessionQuerySet
from players.models import Group

from . import ratings, tallies
from .models import ALL, Edition, Rating, RatingStep, Tally
from .outcomes import Outcome, outcome_of, outcomes
from .ratings import Ledger

ROWS_AT_ONCE = 4000
_editions = Prepared(lambda group: Edition.objects.filter(group=group), IntegerField())


def current(group_id: int) -> Edition:
    """A group that has no stored standings, as after an upgrade, gets them when first asked."""
    return Edition.objects.filter(group=group_id, is_current=True).first() or update(group_id)


def on_results_changed(
    group_id: int, days: Collection[date], session: GameSession | None, added: bool, **kwargs: Any
) -> None:
    update(group_id, days, session, added=added)


@transaction.atomic(savepoint=False)
def update(
    group_id: int,
    days: Collection[date] = (),
    session: GameSession | None = None,
    *,
    added: bool = False,
) -> Edition:
    lock(group_id)
    edition = None
    for each in _editions(group_id):
        if each.is_current:
            edition = each
        else:
            each.missed = sorted({*each.missed, *(day.toordinal() for day in days)})
            each.missed_all |= not days
            each.save()
    if edition is None or not days:
        Edition.objects.filter(group=group_id, is_current=True).delete()
        edition = Edition.objects.create(group_id=group_id, is_current=True)
        _fill(edition, outcomes(_sessions(edition)))
    elif session and added:
        _add_outcome(edition, outcome_of(session, session.seating))
    else:
        _recount_days(edition, days, session)
    return edition


def _sessions(edition: Edition) -> GameSessionQuerySet:
    return GameSession.objects.filter(group=edition.group_id)


def _outcomes_since(edition: Edition, day: date) -> list[Outcome]:
    nights = edition.group.nights.filter(date__gte=day).order_by()
    return outcomes(GameSession.objects.filter(night__in=nights))


def _fill(edition: Edition, played: list[Outcome]) -> None:
    ledger = Ledger(edition)
    ledger.rate(played)
    for save, rows in (
        (tallies.add, tallies.rows(edition, played)),
        (ratings.save_steps, ledger.steps),
        (ratings.save_ratings, ledger.rating_rows()),
    ):
        for batch in bulk.batches(rows, ROWS_AT_ONCE):
            with bulk.short_transaction():
                save(batch)
    _record_last(edition, played)


def _record_last(edition: Edition, played: list[Outcome]) -> None:
    if played:
        edition.last = played[-1].order
        edition.save(update_fields=["last"])


def _add_outcome(edition: Edition, outcome: Outcome) -> None:
    tallies.add(tallies.rows(edition, [outcome]))
    games = [ALL, outcome.game_id]
    if outcome.order < edition.last:
        _replay_ratings(edition, outcome.date, games, _outcomes_since(edition, outcome.date))
        return
    ledger = Ledger.load(edition, games)
    ledger.rate([outcome])
    ledger.save()
    _record_last(edition, [outcome])


def _recount_days(edition: Edition, days: Collection[date], session: GameSession | None) -> None:
    all_games = Game.objects.filter(group=edition.group_id).values_list("pk", flat=True)
    games = [session.game_id] if session else list(all_games)
    since = min(days)
    played = _outcomes_since(edition, since - timedelta(since.day - 1))
    tallies.replace(edition, {day.replace(day=1) for day in days}, played, games)
    _replay_ratings(edition, since, [ALL, *games], [each for each in played if each.date >= since])


def _replay_ratings(edition: Edition, since: date, games: list[int], played: list[Outcome]) -> None:
    ledger = Ledger.load(edition, games)
    ledger.rewind(since, games)
    ledger.rate(played, set(games))
    ledger.save()
    _record_last(edition, played)


@contextmanager
def next_edition(group_id: int, to_be: Callable[[], GameSessionQuerySet]) -> Iterator[None]:
    """Replace the standings after a change that is too large for one transaction.

    The standings of the sessions `to_be` are first written beside the current ones. The block must
    then make those the group's sessions, in one short transaction with the switch.
    """
    with transaction.atomic():
        lock(group_id)
        draft = Edition.objects.create(group_id=group_id, is_current=False)
    leftover = [draft.pk]
    try:
        _fill(draft, outcomes(to_be()))
        with transaction.atomic():
            lock(group_id)
            yield
            former = Edition.objects.filter(group=group_id, is_current=True)
            replaced = list(former.values_list("pk", flat=True))
            others = Edition.objects.filter(group=group_id).exclude(pk=draft.pk)
            others.update(is_current=False, missed_all=True)
            Edition.objects.filter(pk=draft.pk).update(is_current=True)
            draft.refresh_from_db()
            if draft.missed_all:
                update(group_id)
            elif draft.missed:
                update(group_id, [date.fromordinal(day) for day in draft.missed])
        leftover = replaced
    finally:
        _discard(leftover)


def discard_drafts(group_id: int) -> None:
    drafts = Edition.objects.filter(group=group_id, is_current=False)
    _discard(list(drafts.values_list("pk", flat=True)))


def _discard(edition_ids: Collection[int]) -> None:
    for model in (Tally, RatingStep, Rating):
        bulk.delete_in_batches(model.objects.filter(edition__in=edition_ids), ROWS_AT_ONCE)
    Edition.objects.filter(pk__in=edition_ids).delete()


def rebuild(group: Group) -> None:
    with next_edition(group.pk, group.sessions.all):
        pass
