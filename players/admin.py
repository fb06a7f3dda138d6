from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .admin_parts import LabelledFormSet
from .forms import AdminLoginForm
from .models import Group, Membership, Player
from .names import name_key

admin.site.site_header = admin.site.site_title = "Tabletally"
admin.site.index_title = _("Administration")
admin.site.login_form = AdminLoginForm


class NamedAdmin(admin.ModelAdmin[Any]):
    list_filter = ["group"]
    list_select_related = ["group"]
    search_fields = ["name_key"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Moving something to another group would take history along.
        return ["group"] if obj else []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))


class MembershipInline(admin.TabularInline[Membership, Group]):
    model = Membership
    formset = LabelledFormSet
    extra = 0


@admin.register(Group)
class GroupAdmin(admin.ModelAdmin[Group]):
    list_display = ["name", "time_zone"]
    search_fields = ["name"]
    inlines = [MembershipInline]


@admin.register(Player)
class PlayerAdmin(NamedAdmin):
    list_display = ["name", "colour", "group"]
