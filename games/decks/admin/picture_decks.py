from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from config.common.web.admin_parts import LabelledFormSet
from config.common.web.responses import posted
from games.decks.forms import NameForm, PhotosForm, PictureForm
from players.access import hosted_groups

from .. import readiness
from ..files.picture_files import as_archive
from ..models import Picture, PictureDeck, PictureName
from ..readiness import Verdict
from ..shelves import PictureShelf, discard_unused_images, store
from .base import TABLE_EXPORTS, CollectionAdmin, ContentAdmin, ItemAdmin


class HoldsImages(ContentAdmin):
    """Somebody who deletes a photo expects it to be gone."""

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        super().delete_model(request, obj)
        discard_unused_images()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        super().delete_queryset(request, queryset)
        discard_unused_images()

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "deck":
            kwargs["queryset"] = PictureDeck.objects.visible_to(request.user)
        elif not request.user.is_superuser:
            kwargs["queryset"] = hosted_groups(request)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)


def may_share(request: HttpRequest, deck: PictureDeck) -> bool:
    """Only a group's hosts decide who else sees its pictures."""
    if deck.group_id is None or request.user.is_superuser:
        return True
    return hosted_groups(request).filter(pk=deck.group_id).exists()


@admin.register(PictureDeck)
class PictureDeckAdmin(HoldsImages, CollectionAdmin):
    shelf = PictureShelf
    relation = "pictures"
    list_display = ["name", "language", "group", "contents", "readiness", "status"]
    fields = ["name", "language", "group", "retired"]
    adding_help = _(
        "One picture a line: its official name, then any accepted synonyms, between commas. "
        "Or an exported deck, as CSV or xlsx."
    )
    exports = {
        **TABLE_EXPORTS,
        "zip": (_("Zip with photos"), "zip", lambda shelf: as_archive(shelf.entries())),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[PictureDeck]:
        return PictureDeck.objects.visible_to(request.user).all()

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["group"] if obj and not may_share(request, obj) else []

    def verdicts(self, collection: PictureDeck) -> list[Verdict]:
        return readiness.of_picture_deck(collection)

    def can_merge(self, source: PictureDeck, target: PictureDeck) -> bool:
        return source.group_id in (None, target.group_id)

    def tools(self) -> Iterable[tuple[str, StrOrPromise, Callable[..., HttpResponse]]]:
        return [
            ("add-many", _("Paste or upload names"), self.add_many),
            ("add-photos", _("Upload photos"), self.add_photos),
        ]

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        response = super().response_add(request, obj, post_url_continue)
        to_names = response.get("Location") == self.url("add-many", obj.pk)
        return redirect(self.url("change", obj.pk)) if to_names else response

    def add_photos(self, request: HttpRequest, pk: int) -> HttpResponse:
        deck = self.collection(request, pk, to_change=True)
        form = PhotosForm(posted(request), request.FILES or None)
        form.language = deck.language
        if not form.is_valid():
            title = gettext("Upload photos")
            return self.page(request, "admin/decks/add_photos.html", deck, title=title, form=form)
        values = form.cleaned_data
        plan = PictureShelf(deck).add(values["photos"], hidden=values["hidden"])
        self.report(request, deck, len(plan.new), len(plan.repeated))
        return redirect(self.items_url(deck))


class NameInline(admin.TabularInline[PictureName, Picture]):
    model = PictureName
    form = NameForm
    formset = LabelledFormSet
    extra = 1


class DeckFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return list(PictureDeck.objects.visible_to(request.user).values_list("pk", "name"))


@admin.register(Picture)
class PictureAdmin(HoldsImages, ItemAdmin):
    form = PictureForm
    inlines = [NameInline]
    list_display = ["thumbnail", "__str__", "synonyms", "deck", "status"]
    list_display_links = ["thumbnail", "__str__"]
    list_filter = [("deck", DeckFilter), ("image", admin.EmptyFieldListFilter), "retired", "hidden"]
    search_fields = ["names__search"]
    fields = ["deck", "thumbnail", "photo", ("retired", "hidden")]
    readonly_fields = ["thumbnail"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Picture]:
        pictures = Picture.objects.filter(deck__in=PictureDeck.objects.visible_to(request.user))
        return pictures.select_related("deck").prefetch_related("names")

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if obj and "deck" in form.base_fields and not may_share(request, obj.deck):
            form.base_fields["deck"].queryset = PictureDeck.objects.filter(group=obj.deck.group_id)
        return form

    def save_model(self, request: HttpRequest, obj: Picture, form: Any, change: bool) -> None:
        if photo := form.cleaned_data.get("photo"):
            obj.image = store(photo)
        super().save_model(request, obj, form, change)
        discard_unused_images()

    @admin.display(description=_("photo"))
    def thumbnail(self, picture: Picture) -> str:
        if picture.hidden or not picture.image_url():
            return "–"
        tag = '<img class="thumbnail" src="{}" alt="{}" loading="lazy">'
        return format_html(tag, picture.image_url("thumbnail"), picture)

    @admin.display(description=_("accepted synonyms"))
    def synonyms(self, picture: Picture) -> str:
        names = () if picture.hidden else picture.names.all()
        return " / ".join(", ".join(name.synonyms) for name in names if name.synonyms)
