"""Queries that every tap makes.

Django takes far longer to write their SQL, and to work out what to make of the rows, than the
database takes to answer. Here both are done once, from the internals of its compiler.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, query
from django.db.models.base import ModelState

T = TypeVar("T")
Shape = Callable[[Sequence[Any]], Any]


class Slot(Expression):
    """Stands for a value until the query is run."""

    def __init__(self, position: int, output_field: Field[Any, Any]) -> None:
        super().__init__(output_field)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def _instance(described: dict[str, Any], columns: list[Any]) -> Shape:
    """Like `Model.from_db` with `select_related`, but without `__init__` and its signals."""
    model, positions = described["model"], described["select_fields"]
    names = [columns[position].target.attname for position in positions]
    own, key = (
        slice(positions[0], positions[-1] + 1),
        positions[names.index(model._meta.pk.attname)],
    )
    related = [
        (each["field"].name, _instance(each, columns))
        for each in described.get("related_klass_infos", ())
    ]

    def shape(row: Sequence[Any]) -> Model | None:
        if row[key] is None:
            return None
        state: Any = ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        state.fields_cache = {name: make(row) for name, make in related}
        instance: Model = object.__new__(model)
        vars(instance).update(zip(names, row[own], strict=True), _state=state)
        return instance

    return shape


def _shape(queryset: Any, compiler: Any, columns: list[Any]) -> Shape:
    shapes: dict[type, Callable[[], Shape]] = {
        query.ModelIterable: lambda: _instance(compiler.klass_info, columns),
        query.ValuesIterable: lambda: lambda row: dict(zip(queryset._fields, row, strict=True)),
        query.ValuesListIterable: lambda: tuple,
        query.FlatValuesListIterable: lambda: itemgetter(0),
    }
    return shapes[queryset._iterable_class]()


class Plan(NamedTuple):
    sql: str
    params: Sequence[Any]
    converters: list[tuple[int, Callable[..., Any], Any]]
    shape: Shape


class Prepared(Generic[T]):
    """`Prepared(lambda pk: Seat.objects.filter(session=pk), IntegerField())(7)` gives its rows."""

    def __init__(self, build: Callable[..., QuerySet[Any, T]], *fields: Field[Any, Any]) -> None:
        self.build, self.fields = build, fields

    @cached_property
    def _plan(self) -> Plan:
        queryset = self.build(*(Slot(*each) for each in enumerate(self.fields)))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [column[0] for column in compiler.select]
        converters = [
            (position, convert, column)
            for position, (steps, column) in compiler.get_converters(columns).items()
            for convert in steps
        ]
        return Plan(sql, params, converters, _shape(queryset, compiler, columns))

    def __call__(self, *values: object) -> list[T]:
        sql, params, converters, shape = self._plan
        connection = connections[DEFAULT_DB_ALIAS]
        given = [
            field.get_db_prep_value(value, connection)
            for field, value in zip(self.fields, values, strict=True)
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, [given[p.position] if isinstance(p, Slot) else p for p in params])
            rows = [list(row) for row in cursor.fetchall()]
        for position, convert, column in converters:
            for row in rows:
                row[position] = convert(row[position], column, connection)
        return [shape(row) for row in rows]

    def first(self, *values: object) -> T | None:
        return next(iter(self(*values)), None)
