"""Labels for the controls that Django's admin leaves nameless for screen readers."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class LabelledFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        for field in form.fields.values():
            widget = getattr(field.widget, "widget", field.widget)  # The admin may have wrapped it.
            widget.attrs["aria-label"] = field.label or ""


class PlainMoments(admin.ModelAdmin[Any]):
    """One labelled field for a date and its time, in place of two without labels."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.get_internal_type() == "DateTimeField":
            return db_field.formfield()
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class ValuesFilter(admin.AllValuesFieldListFilter):
    def choices(self, changelist: Any) -> Any:
        for choice in super().choices(changelist):
            yield {**choice, "display": choice["display"] or _("Not set")}
