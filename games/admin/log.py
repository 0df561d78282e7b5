"""The staff log: every act, and every look through the fog."""

from django.contrib.admin.models import LogEntry
from django.db.models import Q
from django.utils.html import format_html

from games.admin import words
from games.admin.base import ReadOnlyAdmin
from games.admin.lists import choice_filter
from games.services.staff import LOOKED

LOOKS = Q(change_message__startswith=LOOKED)


class LogAdmin(ReadOnlyAdmin[LogEntry]):
    list_display = ("what", "subject", "who", "when")
    list_display_links = None
    list_filter = (
        choice_filter("kind", "kind", {"looks": ("Looks through the fog", LOOKS), "acts": ("Acts", ~LOOKS)}),
    )
    list_select_related = ("user", "content_type")
    search_fields = ("user",)
    search_help_text = "The name of a member of staff."

    def what(self, entry: LogEntry) -> str:
        return "Deleted." if entry.is_deletion() else entry.get_change_message()

    def subject(self, entry: LogEntry) -> str:
        url = entry.object_id and entry.get_admin_url()
        return format_html('<a href="{}">{}</a>', url, entry.object_repr) if url else entry.object_repr

    def who(self, entry: LogEntry) -> str:
        return f"by {entry.user.display_name}"

    def when(self, entry: LogEntry) -> str:
        return words.when(entry.action_time)
