"""Groups and permissions. Only superusers give them out, so nobody can widen his own."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.models import Group, Permission
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import User
from games.admin import once
from games.admin.acts import ReasonForm
from games.staff import conduct, moderation, outbox, sanctions

# Django makes four permissions for every model. Only these have an effect on this site.
PERMISSIONS = {
    "games.view_match": "Review matches",
    "games.view_chatline": "Read the chat of any match",
    conduct.SEE_THROUGH_FOG: "See through the fog of others' live matches (logged)",
    moderation.EXTEND_DEADLINE: "Extend a deadline",
    moderation.VERIFY_MATCH: "Re-verify a match",
    moderation.CALL_OFF_MATCH: "Call off a match, or end a tournament",
    moderation.ANNUL_MATCH: "Annul a match",
    "games.view_tournament": "Review tournaments and leagues",
    moderation.SCHEDULE_SERIES: "Schedule a recurring tournament",
    "games.change_tournament": "Rename or hide a tournament",
    "games.view_club": "Review clubs, with their members",
    "games.change_club": "Rename, hide or hand over a club",
    "games.delete_club": "Delete a club, with the accounts that it made",
    "games.view_report": "Read reports, with their chat",
    moderation.CLOSE_REPORT: "Close reports",
    "accounts.view_user": "Look up players",
    sanctions.SUSPEND_PLAYER: "Mute, suspend and reinstate players",
    sanctions.CHANGE_PLAYER: "Rename players, and set a parent's PIN",
    sanctions.DELETE_PLAYER: "Delete accounts",
    "account.view_emailaddress": "See players' addresses",
    "accounts.view_block": "See who blocks whom",
    "accounts.view_apitoken": "List API tokens",
    moderation.REVOKE_TOKEN: "Revoke API tokens",
    "games.view_mail": "See the outbox",
    outbox.RETRY_MAIL: "Retry or stop mail",
    "games.view_ruleset": "See the rule sets and the Balance page",
    "games.change_ruleset": "Make, try and publish rule sets, and reprice classic",
    "games.view_sitetext": "See the site's pages, banner and contact address in the admin",
    "games.change_sitetext": "Edit the site's pages, banner and contact address",
    "admin.view_logentry": "Read the staff log, as far as these permissions reach",
}
_LABELS = {name.partition(".")[2]: label for name, label in PERMISSIONS.items()}


def roles_of(player: User) -> dict[str, str]:
    return {
        "Role now": "Superuser" if player.is_superuser else "Staff" if player.is_staff else "Player",
        "Groups now": _listed(group.name for group in player.groups.all()),
        "Permissions now": _labels_of(player.user_permissions.all()),
    }


def _standing_of(group: Group) -> once.Standing:
    members = _listed(member.display_name for member in User.objects.filter(groups=group))
    return once.Standing(
        {"Name now": group.name, "Members": members, "Permissions now": _labels_of(group.permissions.all())}
    )


def _labels_of(permissions: Iterable[Permission]) -> str:
    return _listed(_LABELS.get(permission.codename, permission.codename) for permission in permissions)


def _listed(names: Iterable[str]) -> str:
    return " · ".join(sorted(names)) or "None"


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        place = Case(*(When(codename=codename, then=place) for place, codename in enumerate(_LABELS)))
        super().__init__(Permission.objects.filter(codename__in=_LABELS).order_by(place), required=False)

    def label_from_instance(self, obj: Permission) -> str:
        return _LABELS[obj.codename]


class RolesForm(ReasonForm):
    is_staff = forms.BooleanField(label="Staff: may enter the admin", required=False)
    is_superuser = forms.BooleanField(label="Superuser: has every permission, and gives roles", required=False)
    groups = forms.ModelMultipleChoiceField(
        Group.objects.order_by("name"), required=False, widget=forms.CheckboxSelectMultiple
    )
    permissions = PermissionsField()
    field_order = ["is_staff", "is_superuser", "groups", "permissions"]

    def __init__(self, data: Any, *, subject: User) -> None:
        super().__init__(data, subject=subject)
        self.initial = {
            "is_staff": subject.is_staff,
            "is_superuser": subject.is_superuser,
            "groups": subject.groups.all(),
            "permissions": subject.user_permissions.all(),
        }


class GroupForm(forms.ModelForm[Group]):
    permissions = PermissionsField()

    class Meta:
        model = Group
        fields = ("name", "permissions")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.standing = _standing_of(self.instance) if self.instance.pk else None

    def clean(self) -> dict[str, Any] | None:
        if self.standing and self.standing.has_changed_since(self.data):
            raise forms.ValidationError(once.CHANGED)
        return super().clean()


class GroupAdmin(admin.ModelAdmin[Group]):
    form = GroupForm
    actions = None
    ordering = ("name",)
    change_form_template = "admin/group.html"

    def has_module_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.has_perm(conduct.GIVE_ROLES)

    has_view_permission = has_change_permission = has_delete_permission = has_add_permission = has_module_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Group]:
        groups = super().get_queryset(request)
        # Lock the row until the commit, so that it cannot change after it was compared with the form.
        return groups.select_for_update(no_key=True) if request.method == "POST" else groups

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        group = self.get_object(request, unquote(object_id)) if self.has_delete_permission(request) else None
        standing = group and _standing_of(group)
        if standing and standing.has_changed_since(request.POST):
            messages.error(request, once.CHANGED)
            return redirect(request.path)
        return super().delete_view(request, object_id, {"standing": standing})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        given: QuerySet[Permission] = form.cleaned_data["permissions"]
        return f"Set the permissions to: {', '.join(permission.codename for permission in given) or 'none'}."
