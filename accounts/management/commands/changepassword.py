import getpass
from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib.auth.management.commands import changepassword

from accounts.models import User
from accounts.tokens import revoke_all_tokens


class Command(changepassword.Command):
    help = "Sets a player's password. Like a reset, it ends every login, API token and pending change of address."

    def handle(self, *args: Any, **options: Any) -> str:
        if meant := User.objects.logging_in_as(options["username"] or ""):
            options["username"] = meant.username
        done = super().handle(*args, **options)
        player = User.objects.get(username=options["username"] or getpass.getuser())
        revoke_all_tokens(user=player)
        get_adapter().after_new_password(player)
        return str(done)
