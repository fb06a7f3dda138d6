from datetime import date
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from config.common.files.limits import BadFileError
from config.common.web.responses import go_to, is_htmx, posted
from config.common.web.versions import status_of
from players.access import enter, hosted_group, hosted_groups
from players.editing import editing

from .. import importing, jobs
from ..models import Import, Stage
from ..undo_plan import UndoPlan
from .forms import NamesForm, ReadingForm, UploadForm

IMPORTS_SHOWN = 30
# By action, the stage that it starts and the one that it needs.
STEPS = {
    "read": (Stage.READING, Stage.PREVIEW),
    "import": (Stage.WRITING, Stage.PREVIEW),
    "undo": (Stage.UNDOING, Stage.DONE),
}


def moving(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """The way in and the ways out."""
    group = hosted_group(request, uuid)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        jobs.begin(record := jobs.receive(group, file.name, file.read()))
        return redirect(record)
    jobs.sweep(group)
    context = {"group": group, "form": form, "imports": group.imports.all()[:IMPORTS_SHOWN]}
    return render(request, "exchange/moving.html", context)


def one_import(request: HttpRequest, uuid: UUID) -> HttpResponse:
    record = get_object_or_404(Import, uuid=uuid, group__in=hosted_groups(request))
    if record.is_busy:
        jobs.sweep(record.group)
        record.refresh_from_db()
    context: dict[str, Any] = {"group": enter(record.group), "import": record}
    if is_htmx(request):
        if record.is_busy:
            return render(request, "exchange/progress.html", context)
        return go_to(request, record.get_absolute_url())
    action = request.POST.get("action", "")
    with editing(request, record):
        forms: dict[str, Any] = {}
        if record.stage == Stage.PREVIEW:
            forms["read"] = ReadingForm(request.POST if action == "read" else None, record)
            forms["import"] = NamesForm(request.POST if action == "import" else None, record)
        acts = bool(action) and (action not in forms or forms[action].is_valid())
        if acts and action == "discard" and record.stage in (Stage.PREVIEW, Stage.FAILED):
            record.delete()
            messages.success(request, _("The preview is discarded. Nothing was imported."))
            return redirect("moving", record.group.uuid)
        claimed = acts and _claim(request, record, action, forms.get(action))
    if claimed:
        jobs.begin(record)
    if acts:
        return redirect(record)
    context |= record.summary
    if forms:
        context |= _preview(record, forms["read"], forms["import"])
    context["days"] = [date.fromisoformat(day) for day in record.summary.get("days", [])]
    context["stays"] = importing.why_it_stays(record) if record.stage == Stage.DONE else ""
    if record.stage == Stage.DONE and record.made and not context["stays"]:
        context["going"] = UndoPlan(record).counts()
    elif record.stage == Stage.UNDONE:
        context["upload"] = UploadForm()
    return render(request, "exchange/import.html", context, status=status_of(*forms.values()))


def _preview(record: Import, reading: ReadingForm, names: NamesForm) -> dict[str, Any]:
    group = record.group
    kinds = (("players", _("Players"), group.players), ("games", _("Games"), group.games))
    lists = [
        {
            "kind": kind,
            "title": title,
            "rows": names.rows(kind),
            "new": sum(each["new"] for each in record.summary[kind]),
            "choices": sorted(
                {
                    *rows.values_list("name", flat=True),
                    *(each["here"] for each in names.names[kind]),
                }
            ),
        }
        for kind, title, rows in kinds
    ]
    return {"reading": reading, "names": names, "lists": lists}


def _claim(request: HttpRequest, record: Import, action: str, form: Any) -> bool:
    try:
        if action in STEPS and jobs.claim(record, *STEPS[action]):
            record.set(options=record.options | (form.options() if form else {}))
            return True
    except BadFileError as error:
        messages.error(request, str(error))
        return False
    if unused := _unused_choices(request, record, action):
        message = _("Somebody else went on with this import first. Not used: %(choices)s.")
        messages.warning(request, message % {"choices": "; ".join(unused)})
    return False


def _unused_choices(request: HttpRequest, record: Import, action: str) -> list[str]:
    if action == "import":
        return NamesForm(request.POST, record).unused_choices()
    if action == "read":
        form = ReadingForm(request.POST, record)
        if not form.is_valid() or record.options | form.options() != record.options:
            return [_("Columns, dates and letters")]
    return []
