"""The pages that a parent uses on a child's account."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import children, usernames
from accounts.forms import PasswordForm, PinField, new_pin_field, pin_apart_from
from accounts.models import Audience, User
from accounts.names import LONGEST_NAME, LONGEST_TYPED
from accounts.recovery_views import redirect_via_new_code
from games import policy
from games.people import audience, parents
from games.people.clubs import moving_on
from games.views.common import player_page, refusal_shown_on
from games.views.forms import radio_field

UNLOCKED, UNLOCKED_FOR = "parent_unlocked", timedelta(minutes=5)
AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "autocomplete": "off"}


class UnlockForm(forms.Form):
    pin = PinField(label=_("The parent’s PIN"))


class NewPinForm(forms.Form):
    pin = new_pin_field()

    def clean_pin(self) -> str:
        return pin_apart_from(self.data.get("password", ""), self.cleaned_data["pin"])


class ProtectForm(NewPinForm, PasswordForm):
    pass


class KeepForm(NewPinForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        help_text=_("Make one up. Do not use your real name or your age."),
        widget=forms.TextInput(AS_TYPED | {"autocomplete": "username"}),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    field_order = ["name", "password", "pin"]

    def clean_name(self) -> str:
        return usernames.free_name(self.cleaned_data["name"])

    def clean_password(self) -> str:
        return str(get_adapter().clean_password(self.cleaned_data["password"]))


class FriendForm(forms.Form):
    name = forms.CharField(
        label=_("Player's name"),
        max_length=LONGEST_TYPED,
        help_text=_("For another child, give the made-up name that stands under that child’s My account."),
        widget=forms.TextInput(AS_TYPED),
    )


class ChildsAudienceForm(forms.Form):
    challenged_by = radio_field(
        _("Who may send a challenge"),
        {Audience.HIS_PEOPLE: _("Past opponents too"), Audience.NOBODY: _("Only those allowed")},
        help_text=_(
            "The members of a club that you let the child join count as allowed. "
            "The child can still choose to play anyone, in the lobby or by a link."
        ),
    )
    written_to_by = radio_field(_("Chat"), {Audience.ANYONE: _("Set phrases"), Audience.NOBODY: _("No chat")})


def is_unlocked(request: HttpRequest, child: User) -> bool:
    mark, until = request.session.get(UNLOCKED, ("", 0))
    return bool(mark == _mark_of(child) and 0 < until - timezone.now().timestamp() <= UNLOCKED_FOR.total_seconds())


def is_locked_for(request: HttpRequest, player: User) -> bool:
    """Whether this is a child, whose parent has not just given the PIN."""
    return policy.can(player, "have_parent") and not is_unlocked(request, player)


def _mark_of(child: User) -> str:
    """A new PIN locks the page on every other device."""
    return salted_hmac(UNLOCKED, child.parent_pin, algorithm="sha256").hexdigest()


def _unlock(request: HttpRequest, child: User) -> None:
    request.session[UNLOCKED] = _mark_of(child), int((timezone.now() + UNLOCKED_FOR).timestamp())


def ask_for_the_pin(request: HttpRequest) -> HttpResponse:
    return redirect(f"{reverse('parent')}?{urlencode({'next': request.path})}")


@sensitive_post_parameters()
@player_page
def parents_page(request: HttpRequest, child: User) -> HttpResponse:
    act = request.POST.get("act", "")
    if act == "lock":
        request.session.pop(UNLOCKED, None)
        return redirect("account")
    if act == "unlock" or not is_unlocked(request, child):
        return _locked_page(request, child, act)
    is_quiet = child.written_to_by == Audience.NOBODY
    chosen = {"challenged_by": child.challenged_by, "written_to_by": Audience.NOBODY if is_quiet else Audience.ANYONE}
    kinds = {"allow": FriendForm, "choose": ChildsAudienceForm, "pin": NewPinForm}
    sent = {name: kind(request.POST if name == act else None, initial=chosen) for name, kind in kinds.items()}
    form = sent.get(act, forms.Form(request.POST if act else None))
    if form.is_valid():
        with refusal_shown_on(form):
            return _carry_out(request, child, act, form.cleaned_data)
    friends = child.allowed_friends.select_related("friend").order_by("friend__name_key")
    return render(request, "accounts/parent.html", {"forms": sent, "friends": friends})


def _locked_page(request: HttpRequest, child: User, act: str) -> HttpResponse:
    form = UnlockForm(request.POST if act == "unlock" else None)
    if form.is_valid():
        with refusal_shown_on(form, "pin"):
            parents.check_pin(child=child, typed=form.cleaned_data["pin"])
            _unlock(request, child)
            return redirect(get_next_redirect_url(request) or "parent")
    elif act not in ("", "unlock"):
        messages.info(request, _("The page had locked itself, so nothing was changed."))
    # What was typed is not shown again, because a near miss would tell the child the PIN.
    form.data = {}
    return render(request, "accounts/parent_locked.html", {"form": form})


def _carry_out(request: HttpRequest, child: User, act: str, data: dict[str, Any]) -> HttpResponse:
    if act == "allow":
        parents.allow(child=child, **data)
    elif act == "choose":
        audience.choose(player=child, **data)
    elif act == "pin":
        parents.change_pin(child=child, **data)
    elif act == "end":
        parents.end_protection(child=child)
    elif (friend := request.POST.get("friend", "")).isdecimal() and len(friend) < 19:
        parents.disallow(child=child, friend_id=int(friend))
    _unlock(request, child)
    messages.success(request, _("Saved."))
    return redirect("account" if act == "end" else "parent")


@sensitive_post_parameters()
@player_page
def become_child(request: HttpRequest, player: User) -> HttpResponse:
    form = ProtectForm(request.POST or None, player=player)
    if form.is_valid():
        with refusal_shown_on(form):
            parents.protect(player=player, pin=form.cleaned_data["pin"])
            messages.success(request, children.shown_as(User.objects.get(pk=player.pk)))
            return redirect("account")
    return render(request, "accounts/become_child.html", {"form": form})


@sensitive_post_parameters()
@player_page
def keep_account(request: HttpRequest, player: User) -> HttpResponse:
    if not player.may_be_kept:
        return redirect("account")
    form = KeepForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            request.user = child = moving_on.keep(player=player, **form.cleaned_data)
            update_session_auth_hash(request, child)
            messages.success(request, children.shown_as(child))
            return redirect_via_new_code(request, redirect("account"))
    return render(request, "accounts/keep.html", {"form": form})
