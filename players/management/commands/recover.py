from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, CommandParser
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from config.common.commands import SiteCommand
from config.common.web import addresses
from players.models import User


class Command(SiteCommand):
    help = "Print a one-time link that sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the account (default: the site's owner)")
        parser.add_argument("--port", type=int, default=addresses.DEFAULT_PORT)

    def handle(self, *args: Any, name: str | None, port: int, **options: Any) -> None:
        users = User.objects.named(name) if name else User.objects.owners()
        if not users:
            known = ", ".join(User.objects.values_list("username", flat=True))
            raise CommandError(
                f"There is no such account. Accounts: {known}."
                if known
                else "There is no account yet. Start the site and open the set-up link."
            )
        site = addresses.of_server("0.0.0.0", port)[0]
        for user in users:
            token = default_token_generator.make_token(user)
            path = reverse("recover", args=[urlsafe_base64_encode(str(user.pk).encode()), token])
            self.stdout.write(f"New password for {user}, within an hour: {site}{path}")
