"""What the page of one import shows at each of its stages."""

from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from .forms import NamesForm, UploadForm
from .importing import why_it_stays
from .models import Import, Stage
from .undo_plan import UndoPlan


def import_page(record: Import, forms: dict[str, Any]) -> dict[str, Any]:
    context = {
        "group": record.group,
        "import": record,
        **record.summary,
        "days": [date.fromisoformat(day) for day in record.summary.get("days", [])],
        "stays": why_it_stays(record) if record.stage == Stage.DONE else "",
    }
    if forms:
        names = forms["import"]
        context |= {"reading": forms["read"], "names": names, "lists": _name_lists(record, names)}
    if record.stage == Stage.DONE and record.made and not context["stays"]:
        context["going"] = UndoPlan(record).counts()
    elif record.stage == Stage.UNDONE:
        context["upload"] = UploadForm()
    return context


def _name_lists(record: Import, form: NamesForm) -> list[dict[str, Any]]:
    group = record.group
    kinds = (("players", _("Players"), group.players), ("games", _("Games"), group.games))
    return [
        {
            "kind": kind,
            "title": title,
            "rows": form.rows(kind),
            "new": sum(each["new"] for each in record.summary[kind]),
            "choices": sorted(
                {*rows.values_list("name", flat=True), *(each["here"] for each in form.names[kind])}
            ),
        }
        for kind, title, rows in kinds
    ]
