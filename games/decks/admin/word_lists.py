from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from config.common.web.responses import posted
from games.decks.forms import MakeCardsForm

from .. import making
from ..files.word_files import as_comma_list, as_lines
from ..models import Word, WordList
from ..shelves import WordShelf
from .base import TABLE_EXPORTS, CollectionAdmin, ItemAdmin

THEMES_SHOWN = 100


def _texts(shelf: WordShelf) -> list[str]:
    return [entry.text for entry in shelf.entries()]


@admin.register(WordList)
class WordListAdmin(CollectionAdmin):
    shelf = WordShelf
    relation = "words"
    list_display = ["name", "language", "contents", "status"]
    adding_options = ("shape", "column")
    adding_help = _(
        "One word a line, words between commas, or a table with the columns word, theme and "
        "difficulty (1 to 4). A file can be text, JSON, CSV, xlsx, xls or ods."
    )
    exports = {
        "text": (_("Text"), "txt", lambda shelf: as_lines(_texts(shelf)).encode()),
        "commas": (_("For skribbl"), "txt", lambda shelf: as_comma_list(_texts(shelf)).encode()),
        **TABLE_EXPORTS,
    }

    def tools(self) -> Iterable[tuple[str, StrOrPromise, Callable[..., HttpResponse]]]:
        return [*super().tools(), ("make-cards", _("Make cards"), self.make_cards)]

    def make_cards(self, request: HttpRequest, pk: int) -> HttpResponse:
        word_list = self.collection(request, pk)
        if not request.user.has_perms(["decks.add_worddeck", "decks.change_worddeck"]):
            raise PermissionDenied
        form = MakeCardsForm(posted(request), initial={"name": word_list.name})
        if not form.is_valid():
            batches = making.batches(word_list, None)
            return self.page(
                request,
                "admin/decks/make_cards.html",
                word_list,
                title=gettext("Make cards"),
                form=form,
                batches=batches[:THEMES_SHOWN],
                count=sum(len(batch.cards) for batch in batches),
            )
        deck, count = making.make_cards(word_list, **form.cleaned_data)
        self.message_user(request, gettext("Cards made: %(count)s.") % {"count": count})
        return redirect("admin:decks_worddeck_change", deck.pk)


class ThemeFilter(admin.SimpleListFilter):
    title = _("theme")
    parameter_name = "theme"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        words = Word.objects.filter(hidden=False).exclude(theme="")
        if (chosen := request.GET.get("word_list__id__exact", "")).isdecimal():
            words = words.filter(word_list=int(chosen[:18]))
        themes = words.order_by("theme_key").values_list("theme_key", "theme").distinct()
        return list(dict(themes[:THEMES_SHOWN]).items())

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(theme_key=self.value(), hidden=False) if self.value() else queryset


@admin.register(Word)
class WordAdmin(ItemAdmin):
    list_display = ["word", "shown_theme", "difficulty", "word_list"]
    list_filter = ["word_list", "difficulty", "hidden", ThemeFilter]
    list_select_related = ["word_list"]
    search_fields = ["key", "theme_key"]
    fields = ["word_list", "text", "theme", "difficulty", "hidden"]
    actions = ["hide", "show"]

    @admin.display(description=_("word"), ordering="key")
    def word(self, word: Word) -> str:
        return str(word)

    @admin.display(description=_("theme"), ordering="theme_key")
    def shown_theme(self, word: Word) -> str:
        return "" if word.hidden else word.theme
