from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.common.files.limits import BadFileError, check_size
from config.common.names import name_key
from config.common.web.fields import NameField
from config.common.web.versions import FORMAT, VERSION, VersionedForm, fingerprint
from games.exchange.readers.spreadsheet.words import ROLES

from . import limits
from .models import Import, Stage

NAMES_SHOWN = 1500
LANGUAGES = [("", _("Automatic")), ("en", _("Western European")), ("pl", _("Central European"))]


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Your file"))

    def clean_file(self) -> Any:
        try:
            check_size(self.cleaned_data["file"].size, limits.FILE_BYTES)
        except BadFileError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["file"]


class ReadingForm(VersionedForm, forms.Form):
    """How to read a spreadsheet."""

    date_order = forms.ChoiceField(
        label=_("Dates such as 03/04/2026"),
        choices=[
            ("", _("Automatic")),
            ("dmy", _("Day first")),
            ("mdy", _("Month first")),
            ("ymd", _("Year first")),
        ],
        required=False,
    )
    decimal = forms.ChoiceField(
        label=_("One and a half is written"),
        choices=[("", _("Automatic")), ("point", "1.5"), ("comma", "1,5")],
        required=False,
    )
    game = NameField(label=_("The game, for rows that name none"), max_length=200, required=False)
    header_row = forms.IntegerField(
        label=_("Line of the header"), help_text=_("0 for none."), min_value=0, required=False
    )
    language = forms.ChoiceField(label=_("Language of the file"), choices=LANGUAGES, required=False)

    def __init__(self, data: QueryDict | None, record: Import) -> None:
        super().__init__(data, initial=record.options)
        self.record, self.columns = record, record.summary.get("columns", [])
        for number, column in enumerate(self.columns):
            own = {} if column["role"] in ROLES else {column["role"]: column["role"]}
            self.fields[f"column-{number}"] = forms.ChoiceField(
                label=column["name"], choices=list((ROLES | own).items()), initial=column["role"]
            )

    def mapping(self) -> list[tuple[forms.BoundField, list[str]]]:
        return [(self[f"column-{n}"], column["samples"]) for n, column in enumerate(self.columns)]

    def settings(self) -> list[tuple[forms.BoundField, bool]]:
        asked = {question["option"] for question in self.record.summary["questions"]}
        return [(self[name], name in asked) for name in self.base_fields]

    def options(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in self.base_fields}
        roles = [self.cleaned_data[field.name] for field, _samples in self.mapping()]
        untouched = not any(field.name in self.changed_data for field, _samples in self.mapping())
        guess_again = untouched and "header_row" in self.changed_data
        return {**chosen, "columns": [] if guess_again else roles}


class NamesForm(VersionedForm, forms.Form):
    """Each of the file's names, and what it is called here."""

    def __init__(self, data: QueryDict | None, record: Import) -> None:
        super().__init__(data)
        self.record = record
        self.fields[VERSION].widget.attrs["id"] = "names-version"  # The page has two forms.
        self.names = {
            kind: record.summary.get(kind, [])[:NAMES_SHOWN] for kind in ("players", "games")
        }
        for kind, longest in (("players", 40), ("games", 200)):
            for number, each in enumerate(self.names[kind]):
                widget = forms.TextInput({"list": kind, "autocomplete": "off"})
                self.fields[f"{kind}-{number}"] = NameField(
                    initial=each["here"], max_length=longest, required=False, widget=widget
                )
        if shown := self.shown_digests():
            self.data = self._by_name(shown)

    def _digests(self) -> dict[str, str]:
        """Digests of how the file was read, and of the name that each field stands beside."""
        reading = {k: v for k, v in self.record.options.items() if k not in self.names}
        return {"reading": fingerprint(reading)} | {
            f"{kind}-{number}": fingerprint([kind, each["name"]])
            for kind, names in self.names.items()
            for number, each in enumerate(names)
        }

    def _by_name(self, shown: dict[str, str]) -> dict[str, Any]:
        """Match the typed values by name, because a file read another way may list other names."""
        typed = {digest: self.data.get(field, "") for field, digest in shown.items()}
        return {VERSION: self.data[VERSION]} | {
            field: typed.get(digest, self.fields[field].initial)
            for field, digest in self._digests().items()
            if field in self.fields
        }

    def versioned_fields(self) -> list[forms.BoundField]:
        return []

    def stored_version(self) -> str:
        return " ".join([FORMAT, *(f"{name}:{each}" for name, each in self._digests().items())])

    def clean(self) -> None:
        if self.shown_digests() not in (None, self._digests()):
            notice = _(
                "Not imported yet: the file was read another way meanwhile. "
                "Your names are still here. Check the preview, and import again."
            )
            self.refuse(str(notice))

    def unused_choices(self) -> list[str]:
        """The typed names that another host's import did not use. A double tap has none."""
        self.is_valid()
        return [
            f"{each['name']} → {typed}"
            for kind in self.names
            for each, field in self.rows(kind)
            if (typed := self.cleaned_data.get(field.name))
            and name_key(typed) != name_key(self._as_imported(kind, each))
        ]

    def _as_imported(self, kind: str, each: dict[str, Any]) -> str:
        return str(self.record.options.get(kind, {}).get(each["name"], each["here"]))

    def rows(self, kind: str) -> list[tuple[dict[str, Any], forms.BoundField]]:
        return [(each, self[f"{kind}-{number}"]) for number, each in enumerate(self.names[kind])]

    def options(self) -> dict[str, Any]:
        return {
            kind: {
                each["name"]: typed
                for each, field in self.rows(kind)
                if (typed := self.cleaned_data[field.name]) and typed != each["here"]
            }
            for kind in self.names
        }


def preview_forms(data: QueryDict, record: Import) -> dict[str, Any]:
    """The two forms of a preview by their action. Only the one that was sent is bound."""
    if record.stage != Stage.PREVIEW:
        return {}
    return {
        action: form(data if data.get("action") == action else None, record)
        for action, form in (("read", ReadingForm), ("import", NamesForm))
    }


def unused_choices(data: QueryDict, record: Import) -> list[str]:
    """What a post asked for in vain, because another host went on with the import first."""
    if data.get("action") == "import":
        return NamesForm(data, record).unused_choices()
    if data.get("action") == "read":
        form = ReadingForm(data, record)
        if not form.is_valid() or record.options | form.options() != record.options:
            return [str(_("Columns, dates and letters"))]
    return []
