"""Players, with their addresses, tokens and blocks. No hash of a password or token is ever shown."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.http import urlencode

from accounts.models import ApiToken, Block, User
from games import policy
from games.admin import search, words
from games.admin.base import ReadOnlyAdmin, actor_of
from games.admin.links import link_to
from games.admin.lists import Choices, choice_filter
from games.admin.player_acts import (
    DELETE,
    MUTE,
    REINSTATE,
    RENAME,
    REVOKE,
    SET_PIN,
    SET_ROLES,
    SUSPEND,
    UNMUTE,
    muted_until,
    suspended_since,
)
from games.matches.timing import vacation
from games.models import Club, Rating
from games.staff import conduct

STANDINGS: Choices = {
    "staff": ("Staff", Q(is_staff=True)),
    "suspended": ("Suspended", Q(suspended_at__isnull=False)),
    "deleted": ("Deleted", Q(deleted_at__isnull=False)),
}
KINDS: Choices = {
    "account": ("With an account", ~policy.of_kind("guest")),
    "no_address": ("With an account, but no address", ~policy.of_kind("guest") & Q(deleted_at=None, emailaddress=None)),
    "guest": ("Guest", policy.of_kind("guest")),
    "club": ("Made by a club", policy.of_kind("pupil")),
    "child": ("A child's account", policy.of_kind("child")),
    "bot": ("Bot", policy.of_kind("bot")),
}
LISTS_OF_A_PLAYER = {
    "games.view_match": "Matches",
    "games.view_report": "Reports",
    "games.view_mail": "Mail",
    "accounts.view_apitoken": "API tokens",
    "accounts.view_block": "Blocks",
}


class PlayerAdmin(ReadOnlyAdmin[User]):
    acts = [RENAME, MUTE, UNMUTE, SUSPEND, REINSTATE, SET_PIN, SET_ROLES, DELETE]
    list_display = ("name", "standing", "joined")
    list_filter = (choice_filter("standing", "standing", STANDINGS), choice_filter("kind", "kind", KINDS))
    search_fields = ("name_key",)
    search_help_text = "Part of a name, or a whole address."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        for term in search.terms_of(search_term):
            meant = search.players_meant(term, by_address=self.may_search_addresses(request))
            queryset = queryset.filter(search.name_holds(term) | Q(pk__in=meant))
        return queryset, False

    def name(self, player: User) -> str:
        return player.display_name

    def standing(self, player: User) -> str:
        if player.deleted_at or player.suspended_at:
            return words.badge("deleted" if player.deleted_at else "suspended", "error")
        if player.is_staff:
            return words.badge("superuser" if player.is_superuser else "staff", "gold")
        if policy.can(player, "have_parent"):
            return words.badge("child")
        return words.badge(next((label for label, has in policy.labels_of(player).items() if has), "player"))

    def joined(self, player: User) -> str:
        return words.when(player.date_joined)

    def title_of(self, subject: User) -> str:
        return subject.display_name

    def facts(self, request: HttpRequest, subject: User) -> dict[str, object]:
        actor, player = actor_of(request), subject
        rating, away = Rating.objects.filter(player=player).first(), vacation.current(player)
        addresses = EmailAddress.objects.filter(user=player) if actor.has_perm("account.view_emailaddress") else []
        club = Club.objects.filter(memberships__player=player).first() if policy.can(player, "be_led") else None
        lists = [
            (_list_url(permission, player), label)
            for permission, label in LISTS_OF_A_PLAYER.items()
            if actor.has_perm(permission)
        ]
        return {
            "Standing": self.standing(player),
            "Suspended": suspended_since(player),
            "They were told": player.suspended_because,
            "Muted until": muted_until(player),
            "Logs in as": player.login_name,
            "Address": ", ".join(f"{one.email}{'' if one.verified else ' (not confirmed)'}" for one in addresses),
            "Owner": link_to(player.owner),
            "Made by the club": link_to(club),
            "Joined": self.joined(player),
            "Last visit": words.when(player.last_login) if policy.can(player, "sign_up") else "",
            "Time zone": player.time_zone,
            "Rating": rating
            and f"{rating.score} after {words.counted(rating.matches, 'rated match', 'rated matches')}",
            "Live matches": conduct.live_seats(player).filter(player=player).count(),
            "On vacation since": away and words.when(away.started_at),
            "Groups": ", ".join(group.name for group in player.groups.all()),
            "Permissions": ", ".join(permission.codename for permission in player.user_permissions.all()),
            "See their": format_html_join(" · ", '<a href="{}">{}</a>', lists),
        }


def _list_url(permission: str, player: User) -> str:
    changelist = reverse(f"admin:{permission.replace('.view_', '_')}_changelist")
    return f"{changelist}?{urlencode({'q': f'#{player.pk}'})}"


class AddressAdmin(ReadOnlyAdmin[Any]):
    list_display = ("email", "player", "state")
    list_display_links = None
    list_filter = (choice_filter("state", "state", {"unconfirmed": ("Not confirmed", Q(verified=False))}),)
    list_select_related = search_fields = ("user",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for term in search.terms_of(search_term):
            queryset = queryset.filter(Q(user__in=search.players_meant(term)) | Q(email=term.lower()))
        return queryset, False

    def player(self, address: Any) -> str:
        return link_to(address.user)

    def state(self, address: Any) -> str:
        return words.badge("confirmed") if address.verified else words.badge("not confirmed", "gold")


class TokenAdmin(ReadOnlyAdmin[ApiToken]):
    acts = [REVOKE]
    list_display = ("name", "player", "made")
    list_select_related = search_fields = ("user",)

    def name(self, token: ApiToken) -> str:
        return token.label or self.title_of(token)

    def player(self, token: ApiToken) -> str:
        return link_to(token.user)

    def title_of(self, subject: ApiToken) -> str:
        return f"API token {subject.pk}"

    def facts(self, request: HttpRequest, subject: ApiToken) -> dict[str, object]:
        return {"Label": subject.label, "Player": self.player(subject), "Made": self.made(subject)}

    def after_act(self, request: HttpRequest, subject: ApiToken) -> str:
        return reverse("admin:accounts_apitoken_changelist")


class BlockAdmin(ReadOnlyAdmin[Block]):
    list_display = ("block",)
    list_display_links = None
    list_select_related = search_fields = ("blocker", "blocked")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Block]:
        # Staff do not see blocks against themselves or their bots, because no player may learn who blocks him.
        return Block.objects.exclude(blocked__in=actor_of(request).with_his_bots())

    def block(self, block: Block) -> str:
        return format_html_join(" blocks ", "{}", [[link_to(block.blocker)], [link_to(block.blocked)]])
