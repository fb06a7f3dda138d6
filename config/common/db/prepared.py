"""The queries of a tap and of logging a result. Everything else uses the plain ORM.

Django takes far longer to write their SQL, and to work out what to make of the rows, than the
database takes to answer. Here both are done once, from the internals of its compiler.
A contract in pyproject.toml lists the modules that may import this one.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, NotSupportedError, connections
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


def _follows_reverse(described: dict[str, Any]) -> bool:
    related = described.get("related_klass_infos", ())
    return any(each["reverse"] or _follows_reverse(each) for each in related)


def _refuse_unsupported(queryset: Any, compiler: Any) -> None:
    """Each of these would otherwise be dropped, or give other rows than the queryset does."""
    kind = queryset._iterable_class
    for name, is_used in {
        "annotate()": queryset.query.annotation_select,
        "prefetch_related()": queryset._prefetch_related_lookups,
        "extra()": queryset.query.extra_select,
        "using()": queryset.db != DEFAULT_DB_ALIAS,
        "values() without names": kind is query.ValuesIterable and not queryset._fields,
        "values_list(named=True)": kind is query.NamedValuesListIterable,
        "distinct() ordered by other columns": compiler.has_extra_select,
        "select_related() of a reverse relation": _follows_reverse(compiler.klass_info or {}),
    }.items():
        if is_used:
            raise NotSupportedError(f"Prepared does not support {name}: use a plain queryset.")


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
        _refuse_unsupported(queryset, compiler)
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
