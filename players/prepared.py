"""Queries that every tap makes. Django takes far longer to write their SQL than it takes to run."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

T = TypeVar("T")


def _like(original: Any, **changes: object) -> Any:
    twin = object.__new__(type(original))
    twin.__dict__ = {**vars(original), **changes}
    return twin


class Slot(Expression):
    """Stands for a value until the query is run."""

    def __init__(self, position: int, output_field: Field[Any, Any]) -> None:
        super().__init__(output_field)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared(Generic[T]):
    """`Prepared(lambda pk: Seat.objects.filter(session=pk), IntegerField())(7)` gives its rows."""

    def __init__(self, build: Callable[..., QuerySet[Any, T]], *fields: Field[Any, Any]) -> None:
        self.build, self.fields = build, fields
        self.compiled = cache(self._compile)

    def _compile(self) -> tuple[QuerySet[Any, T], Any, str, Any]:
        queryset = self.build(*(Slot(*each) for each in enumerate(self.fields)))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column[0] for column in compiler.select])
        vars(compiler)["get_converters"] = lambda columns: converters
        return queryset, compiler, sql, params

    def __call__(self, *values: object) -> list[T]:
        queryset, compiler, sql, params = self.compiled()
        connection = connections[DEFAULT_DB_ALIAS]
        given = [
            field.get_db_prep_value(value, connection)
            for field, value in zip(self.fields, values, strict=True)
        ]
        filled = [given[each.position] if isinstance(each, Slot) else each for each in params]
        # Threads share the originals, and each has a connection of its own.
        own = _like(compiler, connection=connection, as_sql=lambda: (sql, filled))
        query = _like(queryset.query, get_compiler=lambda *args, **kwargs: own)
        rows = _like(queryset, _query=query, _db=DEFAULT_DB_ALIAS)
        return list(rows._iterable_class(rows))

    def first(self, *values: object) -> T | None:
        return next(iter(self(*values)), None)
