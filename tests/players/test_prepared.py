"""A prepared query gives what Django's own would."""

import pytest
from django.db.models import IntegerField, Model

from games.models import GameSession, Seat
from players.prepared import Prepared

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
