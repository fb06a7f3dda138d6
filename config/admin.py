from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.decks.roles import content_editor
from players.models import User


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    actions = ["make_content_editor"]

    @admin.action(description=_("Make the selected content editors"), permissions=["change"])
    def make_content_editor(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        content_editor().user_set.add(*queryset)
        queryset.update(is_staff=True)
        self.message_user(request, _("They can now edit content in the admin."))
