"""An edit form carries the version that it showed, so that no save overwrites an unseen change.

    class NightForm(VersionedForm, forms.ModelForm[Night]): ...

    with editing(request, night):  # from players.editing
        form = NightForm(posted(request), instance=night)
        if form.is_valid():
            form.save()
            return redirect(night)
    return render(request, "night_form.html", {"form": form}, status=status_of(form))

`{{ form }}` renders all that is needed. A template that places the fields itself adds
`{{ form.version }}` and `form.non_field_errors`. A plain form takes the stored values as `initial`.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from http import HTTPStatus
from typing import Any

from django import forms
from django.db import models, transaction
from django.forms.formsets import DELETION_FIELD_NAME
from django.http import Http404, HttpRequest
from django.utils.formats import localize
from django.utils.translation import gettext as _

VERSION = "version"
# Every version starts with this, so that one of empty values differs from a missing one.
FORMAT = "1"


def _normalised(value: Any) -> Any:
    """Normalise a value, so that it is equal as stored and as posted, in any language."""
    if value is None or value is False:
        return ""
    if isinstance(value, models.Model):
        return str(value.pk)
    if isinstance(value, datetime):
        return value.replace(microsecond=0).isoformat()
    if isinstance(value, dict):
        return {str(key): _normalised(each) for key, each in value.items()} or ""
    if isinstance(value, set | frozenset):
        return sorted(map(_normalised, value), key=str) or ""
    if isinstance(value, list | tuple):
        return [_normalised(each) for each in value] or ""
    return "\n".join(str(value).strip().splitlines())


def fingerprint(value: Any) -> str:
    """A short digest of a value, or of lists and dicts of values. Empty values all share one."""
    text = json.dumps(_normalised(value), sort_keys=True)
    return hashlib.blake2s(text.encode(), digest_size=5).hexdigest()


EMPTY = fingerprint("")


def _digest(field: forms.BoundField, value: Any) -> str:
    shown = field.field.prepare_value(value)
    if getattr(field.field.widget, "allow_multiple_selected", False):
        shown = set(shown or ())
    return fingerprint(shown)


def _display_value(field: forms.BoundField) -> str:
    """The stored value, as the page would show it."""
    value = field.field.prepare_value(field.initial)
    if isinstance(field.field, forms.BooleanField):
        return _("yes") if value else _("no")
    if not _normalised(value):
        return _("empty")
    if hasattr(field.field, "choices"):
        chosen = set(map(str, value if isinstance(value, list | tuple) else [value]))
        value = ", ".join(str(label) for key, label in field.field.choices if str(key) in chosen)
    text = localize(value) if isinstance(value, date) else ", ".join(str(value).splitlines())
    return _("“%(value)s”") % {"value": text}


class _BoundVersion(forms.BoundField):
    def value(self) -> str:
        """A page that comes back shows what is stored now, whatever version was sent."""
        assert isinstance(self.form, VersionedForm)
        return self.form.stored_version()


class VersionField(forms.Field):
    widget = forms.HiddenInput
    bound_field_class = _BoundVersion

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class VersionedForm(forms.BaseForm):
    """Put this mixin before `Form` or `ModelForm`. A post without a version is not checked."""

    is_stale = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[VERSION] = VersionField(required=False, label="")

    def versioned_fields(self) -> Iterable[forms.BoundField]:
        """The fields that show stored values. A row that is being added has none."""
        if isinstance(self, forms.BaseModelForm) and self.instance._state.adding:
            return []
        return [
            field
            for field in self.visible_fields()
            if not (field.field.disabled or isinstance(field.field, forms.FileField))
        ]

    def _key(self, field: forms.BoundField) -> str:
        """A field of another form on the same page keeps that form's prefix."""
        return field.name if field.form is self else field.html_name

    def stored_version(self) -> str:
        digests = {self._key(f): _digest(f, f.initial) for f in self.versioned_fields()}
        return " ".join([FORMAT, *(f"{name}:{d}" for name, d in digests.items() if d != EMPTY)])

    def shown_digests(self) -> dict[str, str] | None:
        """The digests that the page showed, by field. None if the post has no version."""
        sent = self[VERSION].data if self.is_bound else None
        if not sent:
            return None
        return {name: d for name, _colon, d in (part.partition(":") for part in sent.split()[1:])}

    def sent_digests(self, field: forms.BoundField) -> set[str]:
        """Cleaning may tidy a value, so either spelling counts as the one that was sent."""
        cleaned = getattr(field.form, "cleaned_data", {})
        values = [field.data, *([cleaned[field.name]] if field.name in cleaned else [])]
        return {_digest(field, value) for value in values}

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound:
            return
        self.cleaned_data.pop(VERSION, None)
        if (shown := self.shown_digests()) is None:
            return
        if shown and isinstance(self, forms.BaseModelForm) and self.instance._state.adding:
            if not self.cleaned_data.get(DELETION_FIELD_NAME):
                self.refuse(_("This was removed meanwhile. Save again to bring it back."))
            return
        changed = []
        for field in self.versioned_fields():
            before, sent = shown.get(self._key(field), EMPTY), self.sent_digests(field)
            if _digest(field, field.initial) not in {before, *sent}:
                changed.append(field)
                if before in sent:
                    self.show_stored(field)
        if changed:
            self.refuse_as_stale(f"{field.label}: {_display_value(field)}" for field in changed)

    def show_stored(self, field: forms.BoundField) -> None:
        # Each form has its own copies of its fields, and this works with every widget.
        field.field.bound_data = lambda data, initial: initial  # type: ignore[method-assign]
        field.form.errors.pop(field.name, None)

    def refuse_as_stale(self, changes: Iterable[str]) -> None:
        notice = _(
            "Not saved yet, because this was changed meanwhile. %(changes)s. "
            "Your own changes are still here: check them, and save again."
        )
        self.refuse(notice % {"changes": "; ".join(changes)})

    def refuse(self, notice: str) -> None:
        self.is_stale = True
        # A formset would overlook the errors of a row that is to be deleted.
        self.cleaned_data.pop(DELETION_FIELD_NAME, None)
        self.add_error(None, forms.ValidationError(notice, code="stale"))


def status_of(*shown: forms.BaseForm | None) -> int:
    """The HTTP status for a page with these validated forms: 409 if one is stale."""
    stale = any(getattr(form, "is_stale", False) for form in shown)
    return HTTPStatus.CONFLICT if stale else HTTPStatus.OK


@contextmanager
def freshly_locked(
    request: HttpRequest, row: models.Model, lock: Callable[[Any], None]
) -> Iterator[None]:
    """On a post, open a transaction, take the lock and read the row again."""
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        lock(row)
        try:
            row.refresh_from_db()
        except models.ObjectDoesNotExist as gone:
            raise Http404 from gone
        yield
