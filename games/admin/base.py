"""What every model's admin shares. Nothing is edited as a row: each change is an act, done by a service."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import capfirst

from accounts.models import User
from games.admin import once, search, words
from games.admin.acts import Act, Subject
from games.admin.links import url_of
from games.admin.lists import UncountedList
from games.errors import Refusal
from games.staff import conduct, log_reading

LOG_ENTRIES_SHOWN = 10


def actor_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def buttons_for(actor: User, subject: Subject, acts: Sequence[Act[Subject]]) -> dict[str, Any]:
    """A button for each act that the actor can do now, and the reasons why other permitted acts are refused."""
    buttons, refusals = [], set()
    for act in acts:
        if act.applies(subject) and actor.has_perm(act.permission) and conduct.may_read(actor, type(subject)):
            try:
                act.require_neutral(actor, subject)
                buttons.append({"act": act, "url": url_of(subject, act.slug)})
            except Refusal as refusal:
                refusals.add(refusal.message)
    return {"buttons": buttons, "refusals": sorted(refusals)}


class ReadOnlyAdmin(admin.ModelAdmin[Subject]):
    """Shows only what `list_display`, `facts` and `details` name, so a new column is never shown by accident."""

    acts: Sequence[Act[Subject]] = ()
    detail_template = "admin/detail.html"
    actions = None
    empty_value_display = ""
    list_per_page = 50
    ordering = ["-pk"]
    # By default a search is for players, and `search_fields` names the links to them.
    search_help_text = "A player's name or address."
    preserve_filters = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()

    def facts(self, request: HttpRequest, subject: Subject) -> dict[str, object]:
        """Labels and values for the top of the subject's page. Empty values are left out."""
        return {}

    def details(self, request: HttpRequest, subject: Subject) -> dict[str, Any]:
        """More context for `detail_template`."""
        return {}

    def title_of(self, subject: Subject) -> str:
        return f"{capfirst(str(self.opts.verbose_name))} {subject.pk}"

    def made(self, subject: Any) -> str:
        return words.when(subject.created_at)

    def prepare_rows(self, rows: Sequence[Subject]) -> None:
        """Override this to fetch more data for the rows of one page, where the list's query cannot."""

    def has_view_permission(self, request: HttpRequest, obj: Subject | None = None) -> bool:
        # Django would also let in whoever has the permission to change.
        return conduct.may_read(actor_of(request), self.model)

    def may_search_addresses(self, request: HttpRequest) -> bool:
        """Searching by address reveals whose address it is, so it needs the permission to see addresses."""
        return request.user.has_perm("account.view_emailaddress")

    def has_change_permission(self, request: HttpRequest, obj: Subject | None = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default Django filters by any column, and ?seed__startswith= would spell out a secret letter by letter.
        return any(lookup == getattr(offered, "parameter_name", None) for offered in self.list_filter)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Subject], search_term: str
    ) -> tuple[QuerySet[Subject], bool]:
        by_address = self.may_search_addresses(request)
        return search.by_players(queryset, self.search_fields, search_term, by_address=by_address), False

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        return False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[UncountedList]:
        return UncountedList

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", "changelist", self.changelist_view),
            self.route("<str:object_id>/change/", "change", self.detail_view),
            self.route("<str:object_id>/history/", "history", self.log_view),
            *(
                self.route(f"<str:object_id>/{act.slug}/", act.slug, self.act_view, act.repeatable, act=act)
                for act in self.acts
            ),
        ]

    def route(
        self, pattern: str, name: str, view: Callable[..., HttpResponse], repeatable: bool = False, **extra: Any
    ) -> URLPattern:
        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        guarded: Callable[..., HttpResponse] = cast(Any, self.admin_site).admin_view(view, repeatable=repeatable)
        return path(pattern, guarded, extra, name=full_name)

    def find(self, request: HttpRequest, object_id: str) -> Subject:
        if not self.has_view_permission(request):
            raise PermissionDenied
        subject = self.get_object(request, unquote(object_id))
        if subject is None:
            raise Http404
        return subject

    def page(self, request: HttpRequest, template: str, status: int = 200, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, template, context, status=status)

    def detail_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        subject = self.find(request, object_id)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        return self.detail_page(request, subject, **self.details(request, subject))

    def detail_page(self, request: HttpRequest, subject: Subject, **context: Any) -> HttpResponse:
        return self.page(
            request,
            self.detail_template,
            title=self.title_of(subject),
            subject=subject,
            facts={label: value for label, value in self.facts(request, subject).items() if value not in (None, "")},
            acts=buttons_for(actor_of(request), subject, self.acts),
            entries=log_reading.on_page_of(subject, actor_of(request))[:LOG_ENTRIES_SHOWN],
            log_url=url_of(subject, "history"),
            **context,
        )

    def log_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        subject = self.find(request, object_id)
        entries = log_reading.on_page_of(subject, actor_of(request))
        return self.page(request, "admin/log.html", title="Staff log", entries=entries, **self._back(subject))

    def act_view(self, request: HttpRequest, object_id: str, act: Act[Subject]) -> HttpResponse:
        actor, subject = actor_of(request), self.find(request, object_id)
        context: dict[str, Any] = {"title": act.label, "act": act, **self._back(subject)}
        try:
            conduct.require_permission(actor, act.permission)
            act.require_neutral(actor, subject)
        except Refusal as refusal:
            return self.refused(request, subject, act.label, refusal)
        if request.method == "POST" and act.standing:
            # Lock the row until the commit, so that nothing changes between the comparison and the act.
            subject = self.model._default_manager.select_for_update(no_key=True).get(pk=subject.pk)
        standing = once.Standing(act.standing(subject) if act.standing and act.applies(subject) else {})
        form = act.form(request.POST if request.method == "POST" else None, subject=subject)
        # If the act no longer applies at all, its service says why.
        if standing.facts and standing.has_changed_since(request.POST):
            form.add_error(None, once.CHANGED)
        if form.is_valid():
            try:
                error = act.run(actor, subject, form.cleaned_data)
            except Refusal as refusal:
                form.add_error(None, refusal.message)
            else:
                messages.add_message(request, messages.ERROR if error else messages.SUCCESS, error or act.done)
                return redirect(self.after_act(request, subject))
        return self.page(request, act.template, form=form, standing=standing, **context)

    def after_act(self, request: HttpRequest, subject: Subject) -> str:
        return url_of(subject)

    def refused(self, request: HttpRequest, subject: Subject, title: str, refusal: Refusal) -> HttpResponse:
        return self.page(request, "admin/act.html", 403, title=title, refusal=refusal.message, **self._back(subject))

    def _back(self, subject: Subject) -> dict[str, Any]:
        return {"subject_title": self.title_of(subject), "subject_url": url_of(subject)}
