"""The admin's change forms carry a version too. `versions.py` says how that works."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.forms.formsets import DEFAULT_MAX_NUM
from django.http import HttpRequest, HttpResponse, QueryDict

from config.common.web.admin_limits import BoundedAdmin
from config.common.web.versions import VERSION, VersionedForm, status_of


def _versioned(form: Any) -> Any:
    if issubclass(form, VersionedForm):
        return form
    return type(form)(form.__name__, (VersionedForm, form), {})


def _with_version(fieldsets: Any) -> list[Any]:
    (name, options), *others = fieldsets
    return [(name, {**options, "fields": [*options["fields"], VERSION]}), *others]


def _with_removed_rows_as_new(data: QueryDict, prefix: str, key: str, stored: set[str]) -> Any:
    """Post a deleted row as a new one, because Django's formsets fail on a row that is gone."""
    count = data.get(f"{prefix}-INITIAL_FORMS", "")
    rows = range(min(int(count), DEFAULT_MAX_NUM) if count.isdecimal() and len(count) < 9 else 0)
    gone = [row for row in rows if data.get(f"{prefix}-{row}-{key}") not in stored]
    if not gone:
        return data
    order = [*(row for row in rows if row not in gone), *gone]
    places = {str(row): place for place, row in enumerate(order)}
    moved = QueryDict(mutable=True)
    for name, values in data.lists():
        row, _dash, field = name.removeprefix(f"{prefix}-").partition("-")
        if not (name.startswith(f"{prefix}-") and row in places):
            moved.setlist(name, values)
        elif field != key or int(row) not in gone:
            moved.setlist(f"{prefix}-{places[row]}-{field}", values)
    moved[f"{prefix}-INITIAL_FORMS"] = str(len(rows) - len(gone))
    return moved


class VersionedAdmin(BoundedAdmin):
    """Versions the change form and all its inlines, which need no mixin of their own.

    For rows that belong to a group, `players.editing.GroupDataAdmin` takes the group's lock.
    """

    def lock(self, row: Any) -> None:
        list(type(row)._base_manager.filter(pk=row.pk).select_for_update().values("pk"))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        in_transaction = transaction.get_connection().in_atomic_block
        if row is None or request.method != "POST" or not in_transaction:
            return row
        self.lock(row)
        return super().get_object(request, object_id, from_field)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return _versioned(form) if obj else form

    def get_formsets_with_inlines(self, request: HttpRequest, obj: Any = None) -> Iterator[Any]:
        for formset, inline in super().get_formsets_with_inlines(request, obj):
            if obj and inline.has_change_permission(request, obj):
                formset.form = _versioned(formset.form)
            yield formset, inline

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> Any:
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        if request.POST.get(VERSION) and obj.pk and inline.has_change_permission(request, obj):
            rows = inline.get_formset(request, obj)(instance=obj, queryset=kwargs["queryset"])
            stored = {str(row.pk) for row in rows.get_queryset()}
            key = inline.opts.pk.name
            kwargs["data"] = _with_removed_rows_as_new(kwargs["data"], prefix, key, stored)
        return kwargs

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        page = context["adminform"]
        shown = [page.form]
        if VERSION in page.form.fields:
            page.fieldsets = _with_version(page.fieldsets)
        for inline in context["inline_admin_formsets"]:
            if issubclass(inline.formset.form, VersionedForm):
                inline.fieldsets = _with_version(inline.fieldsets)
                shown += inline.formset.forms
        response = super().render_change_form(request, context, *args, **kwargs)
        response.status_code = status_of(*shown)
        return response
