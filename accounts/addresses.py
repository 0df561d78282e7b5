"""Anyone can type any address, so an address is a player's own only once it is confirmed."""

from allauth.account.models import EmailAddress

from accounts.models import User


def owner_of(address: str) -> User | None:
    return User.objects.filter(emailaddress__email=address.lower(), emailaddress__verified=True).first()


def confirmed_address(user: User) -> str | None:
    return EmailAddress.objects.filter(user=user, verified=True).values_list("email", flat=True).first()  # type: ignore[no-any-return]


def cancel_address_change(*, user: User) -> None:
    """The link that was mailed to the new address stops working."""
    if confirmed_address(user):
        EmailAddress.objects.filter(user=user, verified=False).delete()


def player_for_login(typed: str) -> User | None:
    """Finds the account whose password a login must check. An address alone never lets anyone in."""
    return User.objects.logging_in_as(typed) or owner_of(typed) or _only_newcomer_with(typed)


def _only_newcomer_with(address: str) -> User | None:
    """An unconfirmed address works as a login, because a password manager will have saved it at the sign-up."""
    newcomers = User.objects.filter(emailaddress__email=address.lower()).exclude(emailaddress__verified=True)[:2]
    return newcomers[0] if len(newcomers) == 1 else None
