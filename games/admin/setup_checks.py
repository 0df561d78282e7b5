"""What can be wrong with a site's set-up. Each check is a row of `CHECKS`, and `backticks` in its words mark code."""

import ipaddress
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from config.plumbing import environment
from config.plumbing.addresses import is_this_machine_only
from games.admin import words
from games.admin.base import actor_of
from games.jobs import health
from games.jobs.backups import folder, making, nightly, sqlite
from games.jobs.backups.making import MEGABYTE
from games.models import Mail, Pulse, SiteText
from games.models.notices import FAILING
from games.staff import outbox

LOW_DISK = 500 * MEGABYTE
MAILS_JUDGED = 3
# How long after its hour a night's backup may still be under way.
BACKUP_GRACE = timedelta(hours=2)
LOCAL_ENDINGS = (".local", ".lan", ".internal", ".home.arpa")
PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Forwarded")


@dataclass(frozen=True)
class Finding:
    """It is a fault if it has a remedy."""

    text: str
    remedy: str = ""


def address(request: HttpRequest) -> Finding:
    url, public = settings.BASE_URL, "`STF_BASE_URL=https://YOUR-NAME`"
    if is_this_machine_only(url):
        return Finding(
            f"Links and invitations lead to `{url}`, which only this machine can open.",
            f"Set {public} for a public site, or start with `--share` for a local network.",
        )
    if url.startswith("https:"):
        return Finding(f"The site is at `{url}`.")
    if request.headers.get("X-Forwarded-Proto") == "https":
        return Finding(
            f"You came by https, but links lead to `{url}`, and cookies are not kept to https.", f"Set {public}."
        )
    if _is_on_a_local_network(urlsplit(url).hostname or ""):
        return Finding(f"The site is at `{url}`. That is plain http, which is only for a network that you trust.")
    return Finding(
        f"`{url}` is plain http, so passwords cross the internet readable.",
        f"Put a proxy such as Caddy in front, and set {public}.",
    )


def proxy(request: HttpRequest) -> Finding:
    """Judged by the request that asks, to which each proxy has added its caller's address."""
    trusted, seen_as = settings.PROXY_COUNT, request.META.get("REMOTE_ADDR", "")
    passed = len([entry for entry in request.headers.get("X-Forwarded-For", "").split(",") if entry.strip()])
    counts = f"Your request names {words.counted(passed, 'proxy', 'proxies')}, and the site trusts {trusted}."
    if not trusted and any(name in request.headers for name in PROXY_HEADERS):
        return Finding(
            "A proxy is in front, but the site does not trust it. All visitors count as one, and share its limits.",
            f"Have the proxy set `X-Forwarded-For`, and set `STF_PROXY_COUNT={passed or 1}`.",
        )
    if passed < trusted:
        return Finding(
            f"{counts} A visitor could give a false address, and so get round the limits.",
            f"Have every proxy add to `X-Forwarded-For`. If they all do, set `STF_PROXY_COUNT={passed}`.",
        )
    if passed > trusted:
        return Finding(
            f"{counts} It takes `{seen_as}` for your address.",
            f"If that is a proxy in front of the site, which all visitors share, set `STF_PROXY_COUNT={passed}`. "
            "If it belongs to the network that you are browsing from, change nothing.",
        )
    if passed and is_this_machine_only(f"//{request.get_host()}") and not is_this_machine_only(settings.BASE_URL):
        return Finding(
            f"The proxy asks for `{request.get_host()}`, and not for the site's name.",
            "Have it pass `Host` on. In nginx, that is `proxy_set_header Host $http_host;`.",
        )
    return Finding(f"{counts if passed else 'No proxy is in front.'} It sees you at `{seen_as}`.")


def mail(request: HttpRequest) -> Finding:
    if not settings.CAN_SEND_MAIL:
        return Finding(
            "No mail leaves this machine, so nobody is mailed about a turn or a forgotten password.",
            "Set `EMAIL_URL=smtp+tls://USER:PASSWORD@HOST:587`, with what your mail provider gives you.",
        )
    if settings.DEFAULT_FROM_EMAIL.rstrip(">").endswith("@localhost"):
        return Finding(
            f"Mail is sent as `{settings.DEFAULT_FROM_EMAIL}`, which other servers refuse.",
            "Set `STF_FROM_EMAIL` to an address at a domain of yours.",
        )
    tried = outbox.in_plain_sight(actor_of(request)).filter(FAILING | Q(status=Mail.Status.SENT))
    latest = list(tried.order_by("-pk").values_list("status", "note")[:MAILS_JUDGED])
    if latest and all(status != Mail.Status.SENT for status, _ in latest):
        return Finding(
            f"The latest mail is not getting through: {latest[0][1]}",
            "Check `EMAIL_URL` and `STF_FROM_EMAIL` with your mail provider. Then retry the mail in the outbox.",
        )
    untried = "" if latest else " To try it, run `stealtheflag sendtestemail YOUR-ADDRESS`."
    return Finding(f"Mail goes through `{settings.EMAIL_HOST}`, as `{settings.DEFAULT_FROM_EMAIL}`.{untried}")


def contact(request: HttpRequest) -> Finding:
    if address := SiteText.contact_address():
        return Finding(f"Players and parents can write to `{address}`.")
    return Finding(
        "There is no contact address, so no parent or suspended player can reach you, and replies to mail are lost.",
        "Give one under Pages and banner.",
    )


def disk(request: HttpRequest) -> Finding:
    is_sqlite = connection.vendor == "sqlite"
    needs = [(sqlite.database_file().parent if is_sqlite else settings.DATA_DIR, LOW_DISK)]
    if settings.BACKUPS and os.path.isdir(settings.BACKUP_DIR):
        needs.append((settings.BACKUP_DIR, LOW_DISK + making.size_of_the_next()))
    for place, wanted in needs:
        if (free := shutil.disk_usage(place).free) < wanted:
            return Finding(
                f"The disk of `{place}` has only {free // MEGABYTE:,} MB free. A full disk stops backups, then play.",
                f"Make {wanted // MEGABYTE:,} MB free, or move the backups to another disk with `STF_BACKUP_DIR`.",
            )
    unseen = "" if is_sqlite else " The site cannot see PostgreSQL's own disk, so watch that yourself."
    return Finding(f"More than {LOW_DISK // MEGABYTE} MB are free.{unseen}")


def backups(request: HttpRequest) -> Finding:
    place, last = settings.BACKUP_DIR, folder.newest()
    if not settings.BACKUPS:
        return Finding("The site makes no backups, because `STF_BACKUPS` is off. Make your own.")
    if not os.access(place if os.path.exists(place) else place.parent, os.W_OK | os.X_OK) or os.path.isfile(place):
        return Finding(
            f"The site cannot write to `{place}`.",
            "Make that folder and give it to the site's user, or choose another with `STF_BACKUP_DIR`.",
        )
    newest = f"The last good backup is of {words.when(last.made_at)}." if last else "There is no backup yet."
    if cause := folder.last_failure():
        remedy = "Remove the cause. The site tries again every hour, and when it is restarted."
        if connection.vendor == "sqlite" and last and ("damaged" in cause or "malformed" in cause):
            remedy = "Stop the site, and run `stealtheflag restore latest`. What was played since then is lost."
        return Finding(f"The last backup failed. {cause} {newest}", remedy)
    allowed = timedelta(days=1) if timezone.now() - nightly.last_night() < BACKUP_GRACE else timedelta()
    if not last or last.made_at < nightly.last_night() - allowed:
        return Finding(
            f"Last night's backup is missing. {newest}" if last else newest,
            f"A running worker begins one within a minute. If none appears, see that every process shares `{place}`.",
        )
    way_back = "`stealtheflag restore latest`" if connection.vendor == "sqlite" else "`pg_restore`"
    return Finding(
        f"{newest} {way_back} puts it back. Copy `{place}` to another machine too, in case this one is lost."
    )


def background_work(request: HttpRequest) -> Finding:
    if not Pulse.objects.filter(worker_at__gt=timezone.now() - timedelta(seconds=health.STALLED_SECONDS)).exists():
        return Finding("No worker is running, so clocks, mail and backups stand still.", "Start `stealtheflag worker`.")
    if health.redis_is_up() is False:
        return Finding("Redis does not answer, so open boards update slowly.", "Start Redis, or correct `REDIS_URL`.")
    return Finding("A worker is running.")


def other_settings(request: HttpRequest) -> Finding:
    if settings.DEBUG:
        return Finding("Error pages show the site's secrets to anyone.", "Remove `STF_DEBUG`.")
    if not settings.RATE_LIMITS:
        return Finding("Nothing limits guessed passwords or floods of requests.", "Remove `STF_RATE_LIMITS`.")
    for name, likely in environment.unknown_settings().items():
        return Finding(f"`{name}` is not a setting, and is ignored.", f"Write `{likely}`." if likely else "Remove it.")
    return Finding("Debug pages are off, rate limits are on, and no setting is misspelt.")


CHECKS: dict[str, Callable[[HttpRequest], Finding]] = {
    "Address": address,
    "Proxy": proxy,
    "Mail": mail,
    "Contact": contact,
    "Disk": disk,
    "Backups": backups,
    "Background work": background_work,
    "Other settings": other_settings,
}


def findings(request: HttpRequest) -> dict[str, Finding]:
    return {subject: check(request) for subject, check in CHECKS.items()}


def _is_on_a_local_network(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_ENDINGS)
