"""Keeps the admin quick with years of history, and calm about dates that cannot exist."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import CASCADE, PROTECT, RESTRICT, Model, Q, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.http import HttpRequest
from django.utils.text import capfirst

MOST_LISTED = 50


def _dependants(rows: QuerySet[Any]) -> Iterator[tuple[type[Model], Any, Q]]:
    """Every relation that deleting these rows meets: its model, its `on_delete` and its rows."""
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        model, reached = relation.related_model, Q(**{f"{relation.field.name}__in": rows})
        yield model, relation.on_delete, reached
        if relation.on_delete is CASCADE:
            yield from _dependants(model._base_manager.filter(reached))


def _listed(rows: Any) -> list[str]:
    return [f"{capfirst(row._meta.verbose_name)}: {row}" for row in rows[:MOST_LISTED]]


class BoundedAdmin(admin.ModelAdmin[Any]):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Count what would go. Django would load every dependent row, to list it."""
        chosen = Q(pk__in=objs.values("pk") if isinstance(objs, QuerySet) else [o.pk for o in objs])
        relations = list(_dependants(self.model._base_manager.filter(chosen)))
        going: dict[type[Model], Q] = defaultdict(Q, {self.model: chosen})
        for model, on_delete, reached in relations:
            if on_delete is CASCADE:
                going[model] |= reached

        counts, not_allowed, protected = {}, set(), []
        for model in filter(self.admin_site.is_registered, going):
            if count := model._base_manager.filter(going[model]).count():
                counts[model._meta.verbose_name_plural] = count
                if not self.admin_site.get_model_admin(model).has_delete_permission(request):
                    not_allowed.add(model._meta.verbose_name)
        for model, on_delete, reached in relations:
            if on_delete in (PROTECT, RESTRICT):
                spared = ~going[model] if on_delete is RESTRICT else Q()
                protected += _listed(model._base_manager.filter(reached, spared))
        return _listed(objs), counts, not_allowed, protected

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        try:
            return super().get_changelist_instance(request)
        except (OverflowError, ValueError) as error:  # a year such as 9999, which has no next one
            raise IncorrectLookupParameters from error
