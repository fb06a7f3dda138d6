"""A prepared query gives what Django's own would."""

import re

import pytest
from django.db import NotSupportedError
from django.db.models import CASCADE, Count, IntegerField, Model, OneToOneField
from django.test.utils import isolate_apps

from config.common.db.prepared import Prepared
from games.models import GameSession, Seat

COLUMNS = ("uuid", "house_rules", "started_at", "logged", "night__date")
QUERIES = {
    "related": lambda pk: GameSession.objects.filter(pk=pk).select_related("game", "night__group"),
    "absent": lambda pk: Seat.objects.filter(session=pk).select_related("player", "partner"),
    "deferred": lambda pk: Seat.objects.filter(session=pk).only("score"),
    "dictionaries": lambda pk: GameSession.objects.filter(pk=pk).values(*COLUMNS),
    "tuples": lambda pk: GameSession.objects.filter(pk=pk).values_list(*COLUMNS),
    "flat": lambda pk: Seat.objects.filter(session=pk).values_list("score", flat=True),
}


def spelled_out(value):
    if not isinstance(value, Model):
        return repr(value)
    fields = {name: repr(each) for name, each in vars(value).items() if name != "_state"}
    related = {name: spelled_out(each) for name, each in value._state.fields_cache.items()}
    return type(value), fields, related, value._state.db, value._state.adding


@pytest.mark.parametrize("build", QUERIES.values(), ids=QUERIES)
def test_rows_are_those_of_the_queryset(start, build):
    prepared, sheets = Prepared(build, IntegerField()), [start("pictomania"), start("pictures")]
    sheets[0].points(3, -1, 0)
    for sheet in sheets:
        expected = [spelled_out(row) for row in build(sheet.session.pk)]
        assert expected
        assert [spelled_out(row) for row in prepared(sheet.session.pk)] == expected
    assert prepared.first(0) is None


UNSUPPORTED = {
    "annotate()": lambda: GameSession.objects.annotate(Count("seats")),
    "prefetch_related()": lambda: GameSession.objects.with_seats(),
    "extra()": lambda: Seat.objects.extra(select={"one": "1"}),
    "using()": lambda: Seat.objects.using("other"),
    "values() without names": lambda: Seat.objects.values(),
    "values_list(named=True)": lambda: Seat.objects.values_list("score", named=True),
    "distinct() ordered by other columns": lambda: Seat.objects.values_list("score").distinct(),
}


@pytest.mark.parametrize("name", UNSUPPORTED)
def test_what_would_be_dropped_is_an_error(db, name):
    with pytest.raises(NotSupportedError, match=re.escape(f"Prepared does not support {name}")):
        Prepared(UNSUPPORTED[name])()


@isolate_apps("players")
def test_a_reverse_relation_is_an_error(db):
    class Box(Model):  # noqa: DJ008
        class Meta:
            app_label = "players"

    class Lid(Model):  # noqa: DJ008
        box = OneToOneField(Box, CASCADE)

        class Meta:
            app_label = "players"

    with pytest.raises(NotSupportedError, match="reverse relation"):
        Prepared(lambda: Box.objects.select_related("lid"))()
