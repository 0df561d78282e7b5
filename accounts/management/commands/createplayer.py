from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.validators import validate_email
from django.db import IntegrityError, connection, transaction

from accounts.addresses import owner_of
from accounts.models import User
from accounts.recovery import issue_code
from accounts.tokens import issue_token

NO_ADDRESS = (
    "With no address, {name} gets no mail. This recovery code sets a new password at /accounts/recover/: {code}"
)


class Command(BaseCommand):
    help = "Makes a player. The last line of output is an API token."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--email", help="counts as confirmed; without one, a recovery code is printed")
        parser.add_argument("--password", help="without one, the player sets it through 'Forgot your password?'")
        parser.add_argument("--admin", action="store_true", help="may use the admin, with every permission")

    def handle(
        self, *args: Any, name: str, email: str | None, password: str | None, admin: bool, **options: Any
    ) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        name, email = name.strip(), (email or "").strip().lower()
        if User.objects.named(name):
            raise CommandError(f"The name {name} is taken.")
        if email and owner_of(email):
            raise CommandError(f"The address {email} belongs to another player.")
        try:
            name = get_adapter().clean_username(name, shallow=True)
            if email:
                validate_email(email)
            with transaction.atomic():
                user = User.objects.create_user(name, email, password, is_staff=admin, is_superuser=admin)
                if email:
                    EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)
                else:
                    self.stdout.write(NO_ADDRESS.format(name=name, code=issue_code(user=user)))
                token = issue_token(user=user, label="Made by createplayer")
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        except IntegrityError:
            raise CommandError(
                f"The name {name} is taken." if not email else f"The name {name} or the address {email} is taken."
            ) from None
        self.stdout.write(f"Made the {'admin' if admin else 'player'} {name}. API token:\n{token}")
