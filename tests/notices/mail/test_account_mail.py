"""allauth's mail, which takes the outbox too."""

from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress

from games.models import Mail
from games.notices.mail import subscriptions
from tests.support.limits import forget_rate_limits
from tests.support.matches import PASSWORD

pytestmark = pytest.mark.once


@pytest.fixture(autouse=True)
def _no_cool_down():
    forget_rate_limits()


def sign_up(client):
    return client.post(
        "/accounts/signup/", {"is_for": "adult", "username": "dot", "email": "dot@example.org", "password1": PASSWORD}
    )


def test_signing_up_works_with_the_mail_server_down_and_the_link_follows(post, smtp, client):
    smtp.stop()
    assert sign_up(client).status_code == 302
    assert post() == []
    smtp.start()
    [mail] = post(seconds=10)
    [link] = mail.links
    assert (mail.to, mail.subject) == ("dot@example.org", "Confirm your address for Steal the Flag")
    assert link.startswith("https://flag.example.org/") and f'href="{link}"' in mail.html
    client.post(urlsplit(link).path)
    assert EmailAddress.objects.get().verified


def test_a_reset_reaches_a_player_who_unsubscribed_and_its_link_is_not_kept(post, client, ada):
    subscriptions.unsubscribe(player=ada)
    client.post("/accounts/password/reset/", {"email": ada.email})
    [link] = post()[0].links
    assert 'name="password1"' in client.get(urlsplit(link).path, follow=True).text
    assert "/accounts/" not in str(Mail.objects.values().get())


def test_no_mail_has_a_link_made_from_the_host_header(post, client, ada):
    for address in (ada.email, "stranger@example.org"):
        client.post("/accounts/password/reset/", {"email": address}, headers={"Host": "127.0.0.1:4444"})
    mails = post()
    assert len(mails) == 2
    assert not any("127.0.0.1" in mail.text + mail.html for mail in mails)


def test_a_link_that_the_mail_server_quotes_is_kept_from_staff(post, smtp, client):
    smtp.refusals["dot@example.org"] = "554 Spam: <https://flag.example.org/accounts/confirm-email/SECRET/> is listed"
    sign_up(client)
    post()
    assert "Spam: [link] is listed" in Mail.objects.get().note


def test_with_no_mail_server_it_is_printed_with_its_link_whole_and_kept(settings, tmp_path, post, client, capsys):
    settings.MAIL_TRANSPORT, settings.DATA_DIR = "config.plumbing.localmail.EmailBackend", tmp_path
    sign_up(client)
    post()
    [link] = [word for word in capsys.readouterr().out.split() if word.startswith("https://")]
    client.post(urlsplit(link).path)
    assert EmailAddress.objects.get().verified
    assert len(list((tmp_path / "mail").glob("*.eml"))) == 1
