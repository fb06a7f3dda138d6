import secrets
from random import Random
from typing import Any

from django.db import transaction

from config.common.commands import SiteCommand
from games.demo import sample_group
from players.models import Group, Membership, User

GROUP_NAME = "Demo"
SEED = 1


class Command(SiteCommand):
    help = "Add a sample group with a year of game nights, and print how to get in."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        # Always a new account and group: an existing "demo" may be somebody's own.
        suffix = next(
            suffix
            for suffix in (
                "",
                *map(str, range(2, User.objects.count() + Group.objects.count() + 3)),
            )
            if not User.objects.named(f"demo{suffix}")
            and not Group.objects.filter(name=f"{GROUP_NAME} {suffix}".strip())
        )
        password = secrets.token_urlsafe(9)
        host = User.objects.create_user(f"demo{suffix}", password=password)
        group = Group.objects.create(name=f"{GROUP_NAME} {suffix}".strip())
        for user in (host, *User.objects.owners()):
            group.memberships.create(user=user, role=Membership.Role.OWNER)
        sample_group.fill(group, Random(SEED))
        self.stdout.write(
            f"Added the group “{group}” with {group.sessions.count()} games.\n"
            f"Start the site, open /login/ and log in with\n"
            f"  name: {host}\n  password: {password}"
        )
