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

from .. import jobs
from ..forms import PreviewForms, UploadForm, action_of, unused_choices
from ..models import Import, Stage
from ..presenters import import_page

IMPORTS_SHOWN = 30


def moving(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """The page for uploading a history, with past imports and the exports."""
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
    group = enter(record.group)
    jobs.recover_if_stopped(record)
    if is_htmx(request):
        if record.is_busy:
            return render(request, "exchange/progress.html", {"group": group, "import": record})
        return go_to(request, record.get_absolute_url())

    action = action_of(request.POST)[0]
    with editing(request, record):
        if action == "discard" and jobs.discard(record):
            messages.success(request, _("The preview is discarded. Nothing was imported."))
            return redirect("moving", group.uuid)
        forms = PreviewForms(request.POST, record) if record.stage == Stage.PREVIEW else None
        is_valid = bool(action) and (not forms or forms.is_valid())
        claimed = is_valid and _claim(request, record, action, forms)
    if claimed:
        jobs.begin(record)  # After the commit, so that another process sees the new stage.
    if is_valid:
        return redirect(record)
    status = status_of(*forms.sent if forms else ())
    return render(request, "exchange/import.html", import_page(record, forms), status=status)


def _claim(request: HttpRequest, record: Import, action: str, forms: PreviewForms | None) -> bool:
    if forms and action == "import" and not forms.imports():
        action = "read"
        messages.info(request, _("Not imported yet: check how the file reads now."))
    try:
        if jobs.claim_action(record, action, forms.options() if forms else {}):
            return True
    except BadFileError as error:
        messages.error(request, str(error))
        return False
    if unused := unused_choices(request.POST, record):
        message = _("Somebody else went on with this import first. Not used: %(choices)s.")
        messages.warning(request, message % {"choices": "; ".join(unused)})
    return False
