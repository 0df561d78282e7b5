"""Each form of EMAIL_URL, against a server that insists on its encryption and its password."""

import runpy
import ssl

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

import config.settings.mail
from games.models import Mail
from games.notices.mail import sending
from tests.support.notices import drain
from tests.support.smtp import MailServer, make_certificate

LOGIN = "flag%40example.org:p%2Fa+s%3As%23"
pytestmark = [pytest.mark.once, pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")]


def read_settings(monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(config.settings.mail.__file__)


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path)


@pytest.fixture
def logins():
    return []


@pytest.fixture
def send_through(db, settings, monkeypatch, certificate, logins):
    """Sends one mail with such an EMAIL_URL. Returns how many arrived, and the outbox's note."""

    def check_password(server, session, envelope, mechanism, given):
        logins.append("encrypted" if session.ssl else "clear")
        return AuthResult(success=(given.login, given.password) == (b"flag@example.org", b"p/a+s:s#"), handled=False)

    def send(scheme, login=LOGIN, trusted=True, offers=None, host="127.0.0.1"):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        encryption = {
            "smtp": {"auth_require_tls": False},
            "smtp+tls": {"tls_context": context, "require_starttls": True},
            "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
            "either": {"tls_context": context, "auth_require_tls": False},
        }[offers or scheme]
        server = MailServer(authenticator=check_password, auth_required=True, **encryption).start()
        try:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate if trusted else certificate.with_name("none")))
            for name, value in read_settings(monkeypatch, EMAIL_URL=f"{scheme}://{login}@{host}:{server.port}").items():
                if name.startswith(("EMAIL_", "MAIL_")):
                    setattr(settings, name, value)
            # Whichever machine the address names, this one stands in for it.
            settings.EMAIL_HOST = "127.0.0.1"
            send_mail("Hello", "Text", None, ["ada@example.org"])
            drain(sending.Sender())
        finally:
            server.stop()
        return len(server.inbox), Mail.objects.get().note

    return send


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_mail_arrives(send_through, scheme):
    assert send_through(scheme) == (1, "")


@pytest.mark.parametrize(("host", "trusted"), [("127.0.0.1", False), ("mail.example.org", True)])
def test_plain_smtp_encrypts_a_password_if_the_server_offers_to(send_through, logins, host, trusted):
    assert send_through("smtp", offers="either", host=host, trusted=trusted) == (1, "")
    assert logins == ["encrypted"]


@pytest.mark.parametrize(("offers", "cause"), [("smtp", "does not offer the encryption"), ("either", "not trusted")])
def test_another_machine_gets_no_password_unless_it_proves_who_it_is(send_through, logins, offers, cause):
    arrived, note = send_through("smtp", offers=offers, host="mail.example.org", trusted=False)
    assert (arrived, logins) == (0, []) and cause in note


def test_a_wrong_password_is_named_but_not_repeated(send_through):
    arrived, note = send_through("smtp+tls", login="flag:hunter2")
    assert arrived == 0 and "refused the name or password" in note and "hunter2" not in note


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_certificate_that_is_not_trusted_gets_no_mail(send_through, scheme):
    arrived, note = send_through(scheme, trusted=False)
    assert arrived == 0 and "certificate is not trusted" in note


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+tls", 587), ("smtp+ssl", 465)])
def test_each_form_has_its_usual_port(monkeypatch, scheme, port):
    assert read_settings(monkeypatch, EMAIL_URL=f"{scheme}://mail.example.org")["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Flag: the game <flag@example.org>", "Flag: the game"),
        ("Flags, Inc. <flag@example.org>", "Flags, Inc."),
        ("Flag [beta] (new); @home<flag@example.org>", "Flag [beta] (new); @home"),
        ("Fähnchen: das Spiel <flag@example.org>", "Fähnchen: das Spiel"),
        ('"Flag: the game" <flag@example.org>', "Flag: the game"),
        ("St. Flag <flag@example.org>", "St. Flag"),
        ("flag@example.org", ""),
    ],
)
def test_the_senders_name_arrives_as_it_was_typed(monkeypatch, settings, post, typed, name):
    settings.DEFAULT_FROM_EMAIL = read_settings(monkeypatch, STF_FROM_EMAIL=typed)["DEFAULT_FROM_EMAIL"]
    send_mail("Hello", "Text", None, ["ada@example.org"])
    [sender] = post()[0].message["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "flag@example.org")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtp://me:12/hunter2@mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2é@mail.example.org"),
        ("STF_FROM_EMAIL", "nobody"),
        ("STF_FROM_EMAIL", "a@example.org\nBcc: b@example.org"),
        ("STF_FROM_EMAIL", "a@example.org, b@example.org"),
        ("STF_FROM_EMAIL", "A <a@example.org>, B <b@example.org>"),
        ("STF_FROM_EMAIL", "Flag <flag@example.org> and more"),
        ("STF_FROM_EMAIL", "Flag <flägge@example.org>"),
        ("STF_TURN_EMAIL_DELAY", "3m"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as error:
        read_settings(monkeypatch, **{name: value})
    assert "hunter2" not in str(error.value)
