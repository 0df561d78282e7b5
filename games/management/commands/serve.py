import ipaddress
import shlex
import sys
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.plumbing.addresses import is_this_machine_only
from games.jobs import worker
from games.management import shutdown, startup
from games.management.server import run_daphne

DEFAULT_PORT = 8000


class Command(BaseCommand):
    help = "Migrates, then serves pages, the API and sockets, and does the background work."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="default: loopback, or every address if STF_BASE_URL is http://another-name")
        parser.add_argument("--port", type=int, help=f"default: the port of an http STF_BASE_URL, or {DEFAULT_PORT}")

    def handle(self, *args: Any, host: str | None, port: int | None, **options: Any) -> None:
        host, port = listening_address(host, port)
        if not settings.BASE_URL_IS_SET:
            settings.BASE_URL = f"http://{_url_host(host)}:{port}"
            settings.ALLOWED_HOSTS.append(_url_host(host))
        startup.migrate()
        startup.warn_of_doubtful_settings(one_of_several=False)

        def ready() -> None:
            worker.start(worker.JOBS)
            self.stdout.write(welcome(port))
            self.stdout.flush()

        run_daphne(host=host, port=port, ready=ready, closing=shutdown.begin)
        shutdown.end()


def listening_address(host: str | None, port: int | None) -> tuple[str, int]:
    """A plain http STF_BASE_URL is served directly. An https one has a proxy in front, which reaches loopback."""
    base = urlsplit(settings.BASE_URL)
    direct = settings.BASE_URL_IS_SET and base.scheme == "http"
    everywhere = "::" if ":" in (base.hostname or "") else "0.0.0.0"
    if port is None:
        port = (base.port or 80) if direct else DEFAULT_PORT
    return host or (everywhere if direct and not is_this_machine_only(settings.BASE_URL) else "127.0.0.1"), port


def _url_host(host: str) -> str:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if address.is_unspecified:
        return "127.0.0.1"
    return f"[{host}]" if address.version == 6 else host


def welcome(port: int = DEFAULT_PORT) -> str:
    lines = [f"Steal the Flag is at {settings.BASE_URL}/", f"Data is kept in {settings.DATA_DIR}"]
    if settings.MAIL_IS_LOCAL:
        lines.append("No mail server is set (EMAIL_URL), so mail and its links are printed here.")
    if is_this_machine_only(settings.BASE_URL):
        lines.append(f"Only this machine can play. To let a friend in, set STF_BASE_URL=http://YOUR-ADDRESS:{port}")
    command = f"{shlex.quote(sys.argv[0])} createplayer NAME --email ADDRESS --password PASSWORD --admin"
    return "\n".join([*lines, f"To make the first admin: {command}", "Stop with Ctrl-C."])
