"""The staff log as one member of staff may read it. Nobody may read the entries about themselves."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.db.models import BigIntegerField, Case, CharField, Exists, Model, OuterRef, Q, QuerySet, When
from django.db.models.functions import Cast

from accounts.models import ApiToken, User
from games.models import Club, Entry, Match, Report, RuleSet, Seat, SiteText, Tournament
from games.staff import conduct, moderation, outbox

SUBJECTS: tuple[type[Model], ...] = (Match, Tournament, Club, User, Report, RuleSet, SiteText, *outbox.QUEUES, Group)


def readable_by(actor: User) -> QuerySet[LogEntry]:
    """The entries about subjects whose pages the actor may open, except those about mail hidden from him."""
    kinds = ContentType.objects.get_for_models(*(model for model in SUBJECTS if conduct.may_read(actor, model)))
    entries = _not_about_actor(actor).filter(content_type__in=kinds.values())
    for queue in outbox.QUEUES:
        # Starts from the few messages that the log names, so that the outbox is not read whole.
        of_queue = Q(content_type=ContentType.objects.get_for_model(queue))
        message_id = Case(When(of_queue, then=Cast("object_id", BigIntegerField())))
        named = queue.objects.filter(pk__in=LogEntry.objects.filter(of_queue).values(message=message_id))
        entries = entries.exclude(
            about(named.filter(~Exists(outbox.in_plain_sight(actor, queue).filter(pk=OuterRef("pk")))))
        )
    return entries


def on_page_of(subject: Model, actor: User) -> QuerySet[LogEntry]:
    """The entries about one subject. The caller must have checked that the actor may open its page."""
    return conduct.entries_about(subject) & _not_about_actor(actor)


def about(rows: QuerySet[Any]) -> Q:
    ids = rows.annotate(as_text=Cast("pk", CharField())).values("as_text")
    return Q(content_type=ContentType.objects.get_for_model(rows.model), object_id__in=ids)


def about_players(players: list[int]) -> Q:
    """The entries about these players' accounts, matches and tournaments, and about reports by them or on them."""
    return (
        about(User.objects.filter(pk__in=players))
        | about(Match.objects.filter(pk__in=Seat.objects.filter(player__in=players).values("match")))
        | about(Tournament.objects.filter(pk__in=Entry.objects.filter(player__in=players).values("tournament")))
        | about(Report.objects.filter(Q(reported__in=players) | Q(reporter__in=players)))
    )


def _not_about_actor(actor: User) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.exclude(about_players([actor.pk]))
    if conduct.may_read(actor, ApiToken):
        return entries
    return entries.exclude(change_message__startswith=moderation.REVOKED)
