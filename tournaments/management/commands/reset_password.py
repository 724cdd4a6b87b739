from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand
from django.utils.crypto import get_random_string

from players.shared.refusals import Refused
from tournaments.accounts.actions import find_account, set_password

UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


class Command(BaseCommand):
    help = "Give an account a new, random password and print it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", metavar="NAME", help="the name that the account signs in with")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        user = find_account(" ".join(name))
        if user is None:
            known = ", ".join(User.objects.order_by("-is_superuser", "username").values_list("username", flat=True))
            hint = f"The accounts are: {known}." if known else "`arpad serve` prints a link that creates the first."
            raise Refused(f"There is no account {' '.join(name)!r}. {hint}")
        if not user.is_active:
            raise Refused(f"{user.username} may not sign in. An administrator can allow it on the Accounts page.")
        password = "-".join(get_random_string(4, UNMISTAKABLE) for _ in range(4))
        set_password(user, password)
        self.stdout.write(f"{user.username} can sign in with this password, and change it on the Account page:")
        self.stdout.write(password)
