from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.validators import validate_email
from django.db import IntegrityError, connection, transaction

from accounts import children
from accounts.addresses import owner_of
from accounts.forms import pin_apart_from
from accounts.models import User
from accounts.recovery import issue_code
from accounts.tokens import issue_token
from accounts.usernames import free_name

NO_MAIL = "{name} gets no mail. This recovery code sets a new password at /accounts/recover/: {code}"


class Command(BaseCommand):
    help = "Makes a player. The last line of output is an API token."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--email", help="counts as confirmed; where no mail can reach the player, a recovery code is printed"
        )
        parser.add_argument("--password", help="without one, the player sets it through 'Forgot your password?'")
        parser.add_argument("--admin", action="store_true", help="may use the admin, with every permission")
        parser.add_argument("--bot", action="store_true", help="makes a bot account, which plays through the API")
        parser.add_argument("--owner", metavar="NAME", help="the player who answers for the bot")
        parser.add_argument("--child", action="store_true", help="makes a child's account, shown under a made-up name")
        parser.add_argument("--pin", help="the parent's PIN for --child; without one, a new one is printed")

    def handle(
        self, *args: Any, name: str, email: str | None, password: str | None, admin: bool, **options: Any
    ) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        name, email = name.strip(), (email or "").strip().lower()
        if User.objects.logging_in_as(name):
            raise CommandError(f"The name {name} is taken.")
        is_bot, owner = options["bot"], _owner(options["owner"], is_bot=options["bot"])
        if is_bot and admin:
            raise CommandError("A bot cannot be an admin.")
        if options["child"] and (is_bot or admin):
            raise CommandError("A child cannot be a bot or an admin.")
        if options["pin"] and not options["child"]:
            raise CommandError("Only a child's account has a PIN. Add --child.")
        if email and owner_of(email):
            raise CommandError(f"The address {email} belongs to another player.")
        try:
            # The host speaks for the site, and may give this account a role later.
            name = free_name(name, may_be_official=True)
            pin = pin_apart_from(password or "", options["pin"]) if options["pin"] else children.new_pin()
            if email:
                validate_email(email)
            with transaction.atomic():
                roles = {"is_staff": admin, "is_superuser": admin, "is_bot": is_bot, "owner": owner}
                user = User.objects.create_user(name, email, password, **roles)
                if options["child"]:
                    user.save(update_fields=children.make_child(user, pin))
                    self.stdout.write(f"Other players see {name} as {user.username}. The parent's PIN is {pin}.")
                if email:
                    EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)
                if not (is_bot or (email and settings.CAN_SEND_MAIL)):
                    self.stdout.write(NO_MAIL.format(name=name, code=issue_code(user=user)))
                token = issue_token(user=user, label="Made by createplayer")
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        except IntegrityError:
            raise CommandError(
                f"The name {name} is taken." if not email else f"The name {name} or the address {email} is taken."
            ) from None
        self.stdout.write(f"Made the {'admin' if admin else 'bot' if is_bot else 'player'} {name}. API token:\n{token}")


def _owner(name: str | None, *, is_bot: bool) -> User | None:
    if name is None:
        return None
    if not is_bot:
        raise CommandError("Only a bot has an owner. Add --bot.")
    owner = User.objects.named(name)
    if owner is None or owner.is_bot or owner.made_by_club or owner.is_child:
        raise CommandError(f"No person has an account called {name}.")
    return owner
