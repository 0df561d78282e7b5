"""What a player should hear of, and its way to his mailbox, browsers and webhooks."""

import uuid

from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.match import Match

# Messages that the other end has not taken: they are still being retried, or were given up.
FAILING = Q(status__in=("queued", "failed"), attempts__gt=0)


class News(models.Model):
    """One thing to tell one player. It holds no words: each channel words it when it shows it."""

    # A key of `games.notices.kinds.KINDS`.
    kind = models.CharField(max_length=20)
    turn = models.PositiveIntegerField(default=0)
    facts = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    # Set while a worker has something to do with the row.
    due_at = models.DateTimeField(null=True)
    match_id: str | None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.pk}"

    @property
    def subject_key(self) -> str:
        """What it is about. Newer news on one subject replaces older news, in the bell and on a phone."""
        parts = (self.facts.get(name) for name in ("tournament", "round", "check", "host", "club", "season"))
        return self.match_id or " ".join([self.kind, *(str(part) for part in parts if part)])


class Notice(News):
    """What a trigger writes. When it is due, a worker copies it into a `Message` for each of the player's channels."""

    player = models.ForeignKey(User, models.CASCADE, related_name="notices")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="notices")
    due_at = models.DateTimeField(null=True, default=timezone.now)
    read_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="notice_due")]


class Message(News):
    """A notice on its way through one channel. It is a copy, because a newer notice may replace the original."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    status = models.CharField(max_length=7, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveIntegerField("failed attempts", default=0)
    note = models.CharField(max_length=300, blank=True, help_text="The last error, or why it was dropped.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Mail(Message):
    """A row of the outbox. One player's rows that fall due together are sent as one mail."""

    # The kind of what Django and allauth send, which is no notice.
    ACCOUNT = "account"
    channel = "mail"

    notice = models.ForeignKey(Notice, models.SET_NULL, null=True, related_name="mails")
    player = models.ForeignKey(User, models.CASCADE, null=True, related_name="mails")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="mails")
    address = models.CharField(max_length=320, blank=True, help_text="Where it was sent, or last tried.")

    # Account mail only. The content holds secret links: it is shown to nobody, and wiped once sent.
    subject = models.CharField(max_length=200, blank=True)
    content = models.JSONField(null=True, editable=False)

    lease = models.UUIDField(null=True, editable=False)
    unconfirmed = models.PositiveIntegerField(default=0, help_text="Attempts that may have delivered a copy.")

    class Meta:
        verbose_name_plural = "outbox"
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="mail_due"),
            models.Index(fields=["finished_at"], condition=Q(finished_at__isnull=False), name="mail_finished"),
            models.Index(fields=["status", "attempts"], name="mail_status"),
        ]


class Receiver(models.Model):
    """An address that the site calls for a player: a browser's push endpoint, or a webhook."""

    class Form(models.TextChoices):
        PUSH = "push", "Push"
        JSON = "json", "JSON"
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"
        NTFY = "ntfy", "ntfy"

    player = models.ForeignKey(User, models.CASCADE, related_name="receivers")
    form = models.CharField(max_length=7, choices=Form)
    # Whoever knows the address can post to it, so staff and logs are shown only its host.
    url = models.TextField(editable=False)
    # A webhook's signing key, or a browser's `auth`.
    secret = models.CharField(max_length=64, editable=False)
    # Push only. The subscription ends with the browser's login.
    public_key = models.CharField(max_length=100, blank=True)
    session = models.OneToOneField(Session, models.CASCADE, null=True, related_name="+")

    created_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField("failures in a row", default=0)
    off_at = models.DateTimeField(null=True)
    # It gets one call at a time. No call begins before this: the end of a worker's lease, or of a pause.
    waits_until = models.DateTimeField(default=timezone.now)
    lease = models.UUIDField(null=True, editable=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Receiver {self.pk}"

    @property
    def channel(self) -> str:
        return "push" if self.form == self.Form.PUSH else "webhook"

    @property
    def is_read_by_a_program(self) -> bool:
        return self.form == self.Form.JSON


class Delivery(Message):
    """A push, or a call of a webhook."""

    receiver = models.ForeignKey(Receiver, models.CASCADE, related_name="deliveries")
    notice = models.ForeignKey(Notice, models.SET_NULL, null=True, related_name="deliveries")
    player = models.ForeignKey(User, models.CASCADE, related_name="deliveries")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="deliveries")
    # The same in every attempt, so that a receiver can drop a copy.
    message_id = models.UUIDField(default=uuid.uuid4, editable=False)

    class Meta:
        verbose_name_plural = "push and webhooks"
        # The permissions of the outbox cover it.
        default_permissions = ()
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="delivery_due"),
            models.Index(fields=["receiver", "due_at"], condition=Q(due_at__isnull=False), name="delivery_next"),
            models.Index(fields=["status", "attempts"], name="delivery_status"),
        ]

    @property
    def channel(self) -> str:
        return self.receiver.channel


class NoticePreferences(models.Model):
    """What a player wants on each channel. A player with no row has the defaults."""

    class Turns(models.TextChoices):
        AT_ONCE = "at_once", _("At once")
        DIGEST = "digest", _("Daily digest")

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="notice_preferences")
    # Such as {"push.chat": False}. A key with no topic, such as "mail", covers the topics that have no key.
    switches = models.JSONField(default=dict)
    turns = models.CharField(max_length=7, choices=Turns, default=Turns.AT_ONCE)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    # The mail server said that there is no such address, so no notice is mailed there.
    refused_address = models.CharField(max_length=320, blank=True)
    has_quiet_hours = models.BooleanField(default=False)
    quiet_from = models.PositiveSmallIntegerField(default=22)
    quiet_until = models.PositiveSmallIntegerField(default=7)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Notice preferences of {self.player}"
