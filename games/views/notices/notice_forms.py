"""The forms of the page of notices."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.display import Text
from games.models import NoticePreferences
from games.notices import levels, preferences
from games.notices.kinds import TOPICS
from games.notices.timing import zone_of
from games.policy import can

CHANNELS = {"site": _("Site"), "mail": _("Mail"), "push": _("Push"), "webhook": _("Webhooks")}
BY_CHANNEL = {"site": _("On the site"), "mail": _("By mail"), "push": _("By push"), "webhook": _("By webhook")}
# The other channels get a plain choice only once the table has changed them, so that the change is in sight.
MAIN_CHANNELS = ("mail", "push")
LEVELS = {
    levels.USUAL: _("All that matters"),
    levels.NEEDED: _("Only when I am needed"),
    levels.NOTHING: pgettext_lazy("notices", "Nothing"),
    levels.OWN: _("My own choice"),
}
HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
Turns = NoticePreferences.Turns


class ChoicesForm(forms.Form):
    """A plain choice for each channel, and the table of topics against channels.

    The hidden fields `shown` and `ticked` say how the page was drawn, so only what the player changed on it is saved.
    A box that he changed wins over a plain choice.
    """

    turns = forms.ChoiceField(label=_("Mail about my turns comes"), choices=Turns.choices, widget=forms.RadioSelect)
    digest_hour = forms.TypedChoiceField(label=_("Send the digest at"), choices=HOURS, coerce=int)
    has_quiet_hours = forms.BooleanField(label=_("Hold pushes during my quiet hours"), required=False)
    quiet_from = forms.TypedChoiceField(label=_("From"), choices=HOURS, coerce=int)
    quiet_until = forms.TypedChoiceField(label=_("Until"), choices=HOURS, coerce=int)

    def __init__(self, player: User, sent: QueryDict | None) -> None:
        self.player, chosen = player, preferences.preferences_of(player)
        super().__init__(sent, initial={name: getattr(chosen, name) for name in self.base_fields})
        self.fields["turns"].help_text = _("You get no mail about a turn that you play straight away.")
        self.fields["digest_hour"].help_text = _(
            "Your time zone is %(zone)s. A turn never waits for the digest if that would cost half its time."
        ) % {"zone": zone_of(player)}
        self.channels = dict(CHANNELS)
        if not can(player, "get_mail"):
            del self.channels["mail"], self.fields["turns"], self.fields["digest_hour"]
        if not can(player, "use_webhooks"):
            del self.channels["webhook"]
        stored = {f"{one}.{topic}": preferences.wants(chosen, one, topic) for one in self.channels for topic in TOPICS}
        shown = self.data.get("shown", "").split()
        boxes = {name: name in self.data for name in stored if name in shown}
        self.ticks = stored | boxes
        self.ticked = [name for name, is_on in stored.items() if is_on]
        if "ticked" in self.data:
            self.ticked = [name for name in stored if name in self.data["ticked"].split()]
        self.changed_boxes = {name: is_on for name, is_on in boxes.items() if is_on != (name in self.ticked)}
        self.levels = {channel: levels.level_of(channel, self.ticked) for channel in self.channels}
        for channel, level in self.levels.items():
            if channel in MAIN_CHANNELS or level != levels.USUAL:
                self.fields[channel] = forms.ChoiceField(
                    label=BY_CHANNEL[channel], choices=LEVELS, initial=level, required=False, widget=forms.RadioSelect
                )

    def plain_choices(self) -> list[forms.BoundField]:
        return [self[channel] for channel in self.channels if channel in self.fields]

    def switches_by_level(self) -> dict[str, dict[str, dict[str, bool]]]:
        return {one: {level: levels.switches_of(one, level) for level in levels.LEVELS} for one in self.channels}

    def rows(self) -> list[tuple[Text, list[dict[str, object]]]]:
        return [(label, [self._box(channel, topic) for channel in self.channels]) for topic, label in TOPICS.items()]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("has_quiet_hours") and data.get("quiet_from") == data.get("quiet_until"):
            self.add_error("quiet_until", _("Quiet hours must end at another hour than they begin."))
        return data

    def save(self) -> None:
        fields, switches = dict(self.cleaned_data), dict[str, bool | None]()
        for channel, shown in self.levels.items():
            if (level := fields.pop(channel, None)) in levels.LEVELS and level != shown:
                # The switch with no topic decides on the topics that a later version adds.
                switches[channel] = None if level == levels.USUAL else False
                switches |= levels.switches_of(channel, level)
        preferences.choose(player=self.player, switches=switches | self.changed_boxes, **fields)

    def _box(self, channel: str, topic: str) -> dict[str, object]:
        # Translators: Names a checkbox, such as "Push: It is my turn".
        label = _("%(channel)s: %(topic)s") % {"channel": CHANNELS[channel], "topic": TOPICS[topic]}
        return {"name": f"{channel}.{topic}", "label": label, "is_ticked": self.ticks[f"{channel}.{topic}"]}
