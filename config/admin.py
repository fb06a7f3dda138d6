from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.common.web.admin_parts import PlainMoments
from config.common.web.versioned_admin import VersionedAdmin
from games.decks.roles import content_editor
from players.models import User

admin.site.unregister(Group)


@admin.register(Group)
class RoleAdmin(VersionedAdmin, GroupAdmin):
    filter_horizontal = ()


@admin.register(User)
class AccountAdmin(VersionedAdmin, UserAdmin[User], PlainMoments):
    filter_horizontal = ()  # Its markup confuses screen readers.
    actions = ["make_content_editor"]

    @admin.action(description=_("Let the selected accounts edit content"), permissions=["change"])
    def make_content_editor(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        content_editor().user_set.add(*queryset)
        queryset.update(is_staff=True)
        self.message_user(request, _("They can now edit content in the admin."))
