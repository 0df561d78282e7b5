"""Each form of EMAIL_URL, against a server that insists on its encryption and its password."""

import ipaddress
import runpy
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

import config.settings.mail
from games.models import Mail
from games.services import outbox
from tests.support.smtp import MailServer

LOGIN = "flag%40example.org:p%2Fa+s%3As%23"
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


def read_settings(monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(config.settings.mail.__file__)


@pytest.fixture
def certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    signed = draft.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    path = tmp_path / "server.pem"
    path.write_bytes(
        signed.public_bytes(Encoding.PEM) + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    return path


@pytest.fixture
def send_through(db, settings, monkeypatch, certificate):
    """Sends one mail with such an EMAIL_URL. Returns how many arrived, and the outbox's note."""

    def check_password(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"flag@example.org", b"p/a+s:s#"), handled=False)

    def send(scheme, login=LOGIN, trusted=True):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        encryption = {
            "smtp": {"auth_require_tls": False},
            "smtp+tls": {"tls_context": context, "require_starttls": True},
            "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
        }[scheme]
        server = MailServer(authenticator=check_password, auth_required=True, **encryption).start()
        try:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate if trusted else certificate.with_name("none")))
            for name, value in read_settings(
                monkeypatch, EMAIL_URL=f"{scheme}://{login}@127.0.0.1:{server.port}"
            ).items():
                if name.startswith(("EMAIL_", "MAIL_")):
                    setattr(settings, name, value)
            send_mail("Hello", "Text", None, ["ada@example.org"])
            outbox.send_due_mail()
        finally:
            server.stop()
        return len(server.inbox), Mail.objects.get().note

    return send


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_mail_arrives(send_through, scheme):
    assert send_through(scheme) == (1, "")


def test_a_wrong_password_is_named_but_not_repeated(send_through):
    arrived, note = send_through("smtp+tls", login="flag:hunter2")
    assert arrived == 0 and "SMTPAuthenticationError" in note and "hunter2" not in note


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_certificate_that_is_not_trusted_gets_no_mail(send_through, scheme):
    arrived, note = send_through(scheme, trusted=False)
    assert arrived == 0 and "CERTIFICATE_VERIFY_FAILED" in note


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+tls", 587), ("smtp+ssl", 465)])
def test_each_form_has_its_usual_port(monkeypatch, scheme, port):
    assert read_settings(monkeypatch, EMAIL_URL=f"{scheme}://mail.example.org")["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtp://me:12/hunter2@mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2é@mail.example.org"),
        ("STF_FROM_EMAIL", "nobody"),
        ("STF_FROM_EMAIL", "a@example.org\nBcc: b@example.org"),
        ("STF_TURN_EMAIL_DELAY", "3m"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as error:
        read_settings(monkeypatch, **{name: value})
    assert "hunter2" not in str(error.value)
