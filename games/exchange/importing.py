"""Carrying out a plan, all or nothing, and taking it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.decks.files.limits import BadFileError
from games.live import changes
from games.models import Alias, Game, GameSession, Night, Seat
from games.models.session import GameSessionQuerySet
from games.standings import upkeep
from players import bulk
from players.models import Group, Player

from .matching import alias_keys
from .models import BUSY, Import, Receipt, Stage
from .planning import Plan
from .staging import ROWS_AT_ONCE, Stager, clear_backstage

FIGURES = ("added", "updated", "unchanged", "kept", "kind", "days")
HANDED_OVER: dict[str, type[Player | Game | Night]] = {
    "players": Player,
    "games": Game,
    "nights": Night,
}


@contextmanager
def _all_or_nothing(record: Import) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        message = _(
            "The database refused it, or the group changed meanwhile. Try again. (%(cause)s)"
        )
        raise BadFileError(message % {"cause": error}) from error
    finally:
        record.refresh_from_db()
        clear_backstage(record)


def _replaced_by(record: Import) -> QuerySet[GameSession]:
    return GameSession.with_hidden.filter(pk__in=record.receipts.values("replaces"))


def _hand_on_ids(receipts: QuerySet[Receipt], giver: str, taker: str) -> None:
    """A play keeps its address, and its id in exports, whichever form of it is on show."""
    pairs = set(receipts.values_list(giver, taker, f"{giver}__uuid"))
    bulk.assign(GameSession, "uuid", [(pk, uuid4()) for pk, _, _ in pairs])
    bulk.assign(GameSession, "uuid", [(pk, uuid) for _, pk, uuid in pairs])


def carry_out(record: Import, plan: Plan) -> None:
    group, summary = record.group, plan.summary()
    bulk.create(Receipt, plan.receipts)
    if not plan.steps and not plan.history.is_whole_group:
        record.set(stage=Stage.DONE, summary=summary)
        return
    with _all_or_nothing(record):
        stager = Stager(record, plan)
        stager.write()
        new, replaced = GameSession.with_hidden.filter(group=stager.backstage), _replaced_by(record)
        aliases = _new_aliases(group, plan)

        def to_be() -> GameSessionQuerySet:
            staying = Q(group=group, hidden=False) & ~Q(pk__in=replaced.values("pk"))
            return GameSession.with_hidden.filter(staying | Q(group=stager.backstage))

        with upkeep.next_edition(group.pk, to_be):
            if replaced.filter(Q(edited_at__gt=record.created_at) | Q(hidden=True)).exists():
                raise BadFileError(_("One of its plays was edited here meanwhile. Try again."))
            _hand_on_ids(record.receipts.exclude(replaces=None), "replaces", "session")
            replaced.update(hidden=True)
            new.update(group=group, hidden=False)
            made = {"seasons": _add_seasons(group, plan)}
            made["aliases"] = [alias.pk for alias in Alias.objects.bulk_create(aliases)]
            for name, model in HANDED_OVER.items():
                rows = model._base_manager.filter(group=stager.backstage)
                made[name] = list(rows.values_list("pk", flat=True))
                rows.update(group=group)
            changes.stir_lately(group.pk)
            record.set(stage=Stage.DONE, summary=summary, made=made, percent=100)


def _add_seasons(group: Group, plan: Plan) -> list[int]:
    names = set(group.seasons.values_list("name", flat=True))
    new = [season for season in plan.history.seasons if season["name"] not in names]
    return [group.seasons.create(**season).pk for season in new]


def _new_aliases(group: Group, plan: Plan) -> list[Alias]:
    """Of two aliases with one key, the later counts."""
    new = []
    for field, found in (("player", plan.players), ("game", plan.games)):
        stored = Alias.objects.filter(**{f"{field}__group": group}).order_by("pk")
        known = dict(stored.values_list("key", field))
        for named, row in found.items():
            for key in (*named.aliases, *alias_keys(named)):
                if row.pk and known.get(key) != row.pk:
                    known[key] = row.pk
                    new.append(Alias(key=key, **{field: row}))
    return new


def why_it_stays(record: Import) -> str:
    if record.receipts.filter(session__hidden=True).exists():
        return _("A later import updated some of its plays. Undo that one first.")
    return ""


def undo(record: Import) -> None:
    """What was edited here stays, with the nights, games and players that it needs."""
    group = record.group
    if refusal := why_it_stays(record):
        raise BadFileError(refusal)
    own = group.sessions.filter(pk__in=record.receipts.values("session"))
    going = own.exclude(edited_at__gt=record.created_at, deleted_at=None).order_by()
    # A play that stays, or was deleted here, does not get its earlier form back.
    undone = record.receipts.filter(
        session__in=going.kept() | going.filter(edited_at__lte=record.created_at)
    )
    returning = undone.exclude(replaces=None).values("replaces")

    def to_be() -> GameSessionQuerySet:
        staying = Q(hidden=False) & ~Q(pk__in=going.values("pk"))
        return GameSession.with_hidden.filter(staying | Q(pk__in=returning), group=group)

    with _all_or_nothing(record):
        record.set(backstage=Group.objects.create(name=group.name, hidden=True), percent=20)
        with upkeep.next_edition(group.pk, to_be):
            _hand_on_ids(undone.exclude(replaces=None), "session", "replaces")
            GameSession.with_hidden.filter(pk__in=returning).update(hidden=False)
            _replaced_by(record).filter(hidden=True).update(group=record.backstage)
            going.update(group=record.backstage, hidden=True)
            changes.stir_lately(group.pk)
            record.set(percent=60, summary={**record.summary, "kept": own.count()})
    _remove_unused(record)
    record.set(stage=Stage.UNDONE, made={})


def _remove_unused(record: Import) -> None:
    group, seats = record.group, Seat.objects.all()
    sessions = GameSession.with_hidden.filter(group=group)
    relied_on = group.imports.filter(pk__gt=record.pk, stage=Stage.DONE).exists()
    unused: dict[str, QuerySet[Night | Game | Player] | QuerySet[Alias]] = {
        "nights": group.nights.exclude(pk__in=sessions.values("night")).filter(
            phones=None, edited_at=None
        ),
        "games": group.games.exclude(pk__in=sessions.values("game")),
        "players": group.players.filter(user=None, phones=None)
        .exclude(pk__in=seats.exclude(player=None).values("player"))
        .exclude(pk__in=seats.exclude(partner=None).values("partner")),
        "aliases": Alias.objects.none() if relied_on else Alias.objects.all(),
    }
    for name, rows in unused.items():
        for ids in bulk.batches(record.made.get(name, []), ROWS_AT_ONCE // 2):
            with bulk.short_transaction():
                rows.filter(pk__in=ids).delete()
    group.seasons.filter(pk__in=record.made.get("seasons", [])).delete()


def forget_names(group_id: int, **kwargs: Any) -> None:
    """A file may have spelt a name in any way, so past imports keep only their figures."""
    past = Import.objects.filter(group=group_id).exclude(stage__in=[*BUSY, Stage.PREVIEW])
    for record in past:
        kept = {name: record.summary[name] for name in FIGURES if name in record.summary}
        skipped = [reason.partition(": ")[0] for reason in record.summary.get("skipped", ())]
        record.set(summary={**kept, "skipped": skipped}, options={}, message="")
