from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.common.files.limits import BadFileError, check_size
from config.common.names import name_key
from config.common.web.fields import NameField
from config.common.web.versions import EMPTY, FORMAT, VERSION, VersionedForm, fingerprint
from games.exchange.readers.spreadsheet.words import ROLES
from games.models.game import Scoring

from . import limits
from .models import Import

NAMES_SHOWN = 1500
SCORINGS_SHOWN = 200
BY_NAME = ("players", "games", "scoring")  # the options that hold a choice for each name
ONLY_FOR_APPS = ("best_score_wins",)
ONLY_FOR_SHEETS = ("date_order", "game", "year", "header_row", "language")
DIGEST = len(EMPTY)
WHOLE_PAGE = "whole_page"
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
    game = NameField(
        label=_("The game, for rows that name none"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"list": "shelf", "autocomplete": "off"}),
    )
    year = forms.IntegerField(
        label=_("The year, for dates that have none"),
        min_value=1900,
        max_value=2999,
        required=False,
    )
    header_row = forms.IntegerField(
        label=_("Line of the header"), help_text=_("0 for none."), min_value=0, required=False
    )
    language = forms.ChoiceField(label=_("Language of the file"), choices=LANGUAGES, required=False)
    best_score_wins = forms.BooleanField(
        label=_("Where a play has scores and no winner, the best score wins"), required=False
    )

    def __init__(self, data: QueryDict | None, record: Import) -> None:
        super().__init__(data, initial=record.options)
        self.record, self.columns = record, record.summary.get("columns", [])
        for number, column in enumerate(self.columns):
            own = {} if column["role"] in ROLES else {column["role"]: column["role"]}
            self.fields[f"column-{number}"] = forms.ChoiceField(
                label=column["name"], choices=list((ROLES | own).items()), initial=column["role"]
            )
        for name in ONLY_FOR_APPS if self.columns else ONLY_FOR_SHEETS:
            del self.fields[name]
        self.action, answer = action_of(data or QueryDict())
        if data and answer:
            self.data = data.copy()
            self._take(answer)

    def _take(self, answer: str) -> None:
        """A one-tap choice fills in fields, as `date_order=dmy` or `columns=date,game,scores`."""
        name, _sign, value = answer.partition("=")
        roles = {f"column-{number}": role for number, role in enumerate(value.split(","))}
        for field, each in (roles if name == "columns" else {name: value}).items():
            self.data[field] = each  # type: ignore[index]

    def mapping(self) -> list[tuple[forms.BoundField, list[str]]]:
        return [(self[f"column-{n}"], column["samples"]) for n, column in enumerate(self.columns)]

    def settings(self) -> list[tuple[forms.BoundField, bool]]:
        """Each with whether the page asks for it. It asks one question at a time."""
        asked = [question["option"] for question in self.record.summary["questions"][:1]]
        return [(self[name], name in asked) for name in self.base_fields if name in self.fields]

    def changes_columns(self) -> bool:
        return any(field.name in self.changed_data for field, _samples in self.mapping())

    def options(self) -> dict[str, Any]:
        """Only `read` confirms columns that nobody touched. Otherwise their question stays open."""
        chosen = {name: self.cleaned_data[name] for name in self.base_fields if name in self.fields}
        if not self.changes_columns() and "header_row" in self.changed_data:
            return {**chosen, "columns": []}
        if self.changes_columns() or self.action == "read":
            chosen["columns"] = [self.cleaned_data[field.name] for field, _cells in self.mapping()]
        return chosen


class NamesForm(VersionedForm, forms.Form):
    """Each of the file's names, what it is called here, and how each game is won."""

    def __init__(self, data: QueryDict | None, record: Import) -> None:
        super().__init__(data)
        self.record, self.action = record, action_of(data or QueryDict())[0]
        self.names = {
            kind: record.summary.get(kind, [])[:NAMES_SHOWN] for kind in ("players", "games")
        }
        # For each field, the option that it belongs to and the name that it stands beside.
        self.subjects: dict[str, tuple[str, str]] = {}
        for kind, longest in (("players", 40), ("games", 200)):
            for number, each in enumerate(self.names[kind]):
                widget = forms.TextInput({"list": kind, "autocomplete": "off"})
                self.subjects[f"{kind}-{number}"] = kind, each["name"]
                self.fields[f"{kind}-{number}"] = NameField(
                    initial=each["here"], max_length=longest, required=False, widget=widget
                )
        for number, each in enumerate(self.names["games"][:SCORINGS_SHOWN]):
            if "scoring" in each:
                self.subjects[f"scoring-{number}"] = "scoring", each["name"]
                self.fields[f"scoring-{number}"] = forms.ChoiceField(
                    label=each["name"],
                    choices=Scoring.choices,
                    initial=each["scoring"],
                    required=False,
                )
        if shown := self.shown_digests():
            self.data = self._by_name(shown)

    def _digests(self) -> dict[str, str]:
        """Digests of how the file was read, and of each field's name followed by its value."""
        reading = {k: v for k, v in self.record.options.items() if v and k not in BY_NAME}
        return {"reading": fingerprint(reading)} | {
            field: fingerprint(subject) + fingerprint(self.fields[field].initial)
            for field, subject in self.subjects.items()
        }

    def shown_digests(self) -> dict[str, str] | None:
        """The page's version also covers the other form."""
        if (shown := super().shown_digests()) is None:
            return None
        return {k: v for k, v in shown.items() if k.partition("-")[0] in ("reading", *BY_NAME)}

    def _by_name(self, shown: dict[str, str]) -> dict[str, Any]:
        """Match the typed values by name, because a file read another way may list other names.

        A field that was left alone takes what is stored now, which may be another host's choice.
        """
        typed = {
            digest[:DIGEST]: self.data[field]
            for field, digest in shown.items()
            if field in self.data and fingerprint(self.data[field]) != digest[DIGEST:]
        }
        return {VERSION: self.data[VERSION]} | {
            field: typed.get(fingerprint(subject), self.fields[field].initial)
            for field, subject in self.subjects.items()
        }

    def versioned_fields(self) -> list[forms.BoundField]:
        return []

    def stored_version(self) -> str:
        return " ".join([FORMAT, *(f"{name}:{each}" for name, each in self._digests().items())])

    def clean(self) -> None:
        if self.action == "import" and self.shown_digests() not in (None, self._digests()):
            notice = _(
                "Not imported yet: the file was read another way meanwhile. "
                "Your names are still here. Check the preview, and import again."
            )
            self.refuse(str(notice))

    def unused_choices(self) -> list[str]:
        """The choices that another host's import did not use. A double tap has none."""
        self.is_valid()
        unused = []
        for field, (option, name) in self.subjects.items():
            used = self.record.options.get(option, {}).get(name, self.fields[field].initial)
            if (typed := self.cleaned_data.get(field)) and name_key(typed) != name_key(used):
                unused.append(f"{name} → {Scoring(typed).label if option == 'scoring' else typed}")
        return unused

    def rows(self, kind: str) -> list[tuple[dict[str, Any], forms.BoundField]]:
        return [(each, self[f"{kind}-{number}"]) for number, each in enumerate(self.names[kind])]

    def scorings(self) -> list[forms.BoundField]:
        return [self[field] for field, subject in self.subjects.items() if subject[0] == "scoring"]

    def options(self) -> dict[str, Any]:
        """Earlier choices stay, also for names that this reading of the file does not list."""
        chosen = {option: dict(self.record.options.get(option, {})) for option in BY_NAME}
        for field, (option, name) in self.subjects.items():
            if (typed := self.cleaned_data[field]) and typed != self.fields[field].initial:
                chosen[option][name] = typed
            elif not typed and field in self.data:
                chosen[option].pop(name, None)
        return chosen


class PreviewForms:
    """The two forms of a preview. The page sends them together, so that nothing typed is lost."""

    def __init__(self, data: QueryDict, record: Import) -> None:
        self.action = action_of(data)[0]
        is_sent = self.action in ("read", "check", "import")
        # A script may post names alone.
        has_reading = self.action != "import" or "column-0" in data or WHOLE_PAGE in data
        self.reading = ReadingForm(data if is_sent and has_reading else None, record)
        self.names = NamesForm(data if is_sent else None, record)
        self.sent = [form for form in (self.names, self.reading) if form.is_bound]

    def version(self) -> str:
        return self.names.stored_version() + self.reading.stored_version().removeprefix(FORMAT)

    def refusals(self) -> list[Any]:
        """If both forms are stale, it is for the same reason."""
        return [*(self.names.non_field_errors() or self.reading.non_field_errors())]

    def is_valid(self) -> bool:
        return all([form.is_valid() for form in self.sent])  # noqa: C419 (validate both)

    def imports(self) -> bool:
        """A file is never imported in a reading that no preview has shown."""
        return self.action == "import" and not (self.reading.is_bound and self.reading.changed_data)

    def options(self) -> dict[str, Any]:
        return {name: value for form in self.sent for name, value in form.options().items()}


def action_of(data: QueryDict) -> tuple[str, str]:
    """A button's action, and the answer that a one-tap choice has after a colon."""
    action, _colon, answer = data.get("action", "").partition(":")
    return action, answer


def unused_choices(data: QueryDict, record: Import) -> list[str]:
    """What a post asked for in vain, because another host went on with the import first."""
    sent = PreviewForms(data, record)
    unused = sent.names.unused_choices() if sent.names.is_bound else []
    if sent.reading.is_bound and sent.reading.columns and sent.reading.has_changed():
        chosen = sent.reading.options() if sent.reading.is_valid() else None
        if chosen is None or record.options | chosen != record.options:
            unused.append(str(_("Columns, dates and letters")))
    return unused
