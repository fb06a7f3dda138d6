from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, CommandParser
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from config.common.commands import SiteCommand, qr_code
from config.common.web import addresses, last_start
from players.models import User


class Command(SiteCommand):
    help = "Print a one-time link that sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the account (default: the site's owner)")
        parser.add_argument("--port", type=int, help="default: as the site was last started")
        parser.add_argument("--address", default="", help="what the link names")

    def handle(
        self, *args: Any, name: str | None, port: int | None, address: str = "", **options: Any
    ) -> None:
        addresses.check_choice(address or addresses.chosen())
        users = User.objects.named(name) if name else User.objects.owners()
        if not users:
            known = ", ".join(User.objects.values_list("username", flat=True))
            raise CommandError(
                f"There is no such account. Accounts: {known}."
                if known
                else "There is no account yet. Start the site and open the set-up link."
            )
        site = last_start.site_url(port, address)
        for user in users:
            token = default_token_generator.make_token(user)
            path = reverse("recover", args=[urlsafe_base64_encode(str(user.pk).encode()), token])
            link = addresses.joined(site, path)
            self.stdout.write(f"New password for {user}, within an hour: {link}")
            if self.stdout.isatty():  # Nobody would type this link on a phone.
                self.stdout.write(qr_code(link))
        if addresses.reaches_only_this_machine(site):
            self.stdout.write(
                "The link opens only on this computer. For a phone, the site must listen on the "
                "Wi-Fi, and --address names this computer there."
            )
