"""The page on which a player names and dresses his three."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User
from games.contests import prizes
from games.display import outfits
from games.views.common import player_page
from games.views.forms import radio_field

NUMBERS = (1, 2, 3)


class OutfitForm(forms.Form):
    name = forms.ChoiceField(
        label=pgettext_lazy("of a child", "Name"),
        choices=[
            (gettext_lazy("Girls"), list(outfits.NAMES["girl"].items())),
            (gettext_lazy("Boys"), list(outfits.NAMES["boy"].items())),
        ],
    )
    hair = radio_field(gettext_lazy("Hair"), {key: colour.label for key, colour in outfits.HAIRS.items()})
    skin = radio_field(gettext_lazy("Skin"), {key: colour.label for key, colour in outfits.SKINS.items()})

    def __init__(self, *args: Any, hats: Collection[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        owned = {hat: outfits.hat_name(hat) for hat in outfits.HATS if hat in hats}
        self.fields["hat"] = radio_field(_("Hat"), {"": _("Cap or bow"), **owned})
        self.fields["hat"].required = False
        self.fields["hat"].error_messages["invalid_choice"] = _("You have not earned that hat yet.")

    def clean_hat(self) -> str | None:
        return self.cleaned_data["hat"] or None


@player_page
def wardrobe(request: HttpRequest, player: User) -> HttpResponse:
    hats, worn = prizes.hats_of(player), player.outfits or outfits.usual(player.team)
    three = [
        OutfitForm(request.POST or None, prefix=f"child{number}", initial={**now, "hat": now["hat"] or ""}, hats=hats)
        for number, now in zip(NUMBERS, worn, strict=True)
    ]
    if all(form.is_valid() for form in three):
        if len({form.cleaned_data["name"] for form in three}) == len(three):
            player.outfits = [form.cleaned_data for form in three]
            player.team = [outfits.look_of(outfit["name"]) for outfit in player.outfits]
            player.save(update_fields=["outfits", "team"])
            messages.success(request, _("Saved."))
            return redirect("wardrobe")
        messages.error(request, _("Two of your children have the same name. Give each one its own."))
    to_earn = [(hat, outfits.hat_name(hat), outfits.how_to_earn(hat)) for hat in outfits.HATS if hat not in hats]
    return render(request, "accounts/wardrobe.html", {"three": three, "to_earn": to_earn})
