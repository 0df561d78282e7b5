"""The site calls only public https addresses. The resolver is a stand-in, and only our listener is aimed at."""

import socket

import pytest

from config.plumbing import outgoing
from games.models import Delivery, Receiver
from games.notices.deliveries import receivers
from tests.support.api import Api
from tests.support.receivers import Device

pytestmark = pytest.mark.once
PUBLIC = "93.184.215.14"


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Each name's addresses. No other name is found, and no name server is asked."""
    known, real = {}, socket.getaddrinfo

    def look_up(host, port, family=0, type=0, proto=0, flags=0):
        addresses = known.get(host, [host])
        return [found for one in addresses for found in real(one, port, 0, type, proto, socket.AI_NUMERICHOST)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


def call(deliver, receiver):
    receivers.send_test(player=receiver.player, receiver=receiver)
    deliver(seconds=0)
    return Delivery.objects.latest("pk").note


def test_which_addresses_are_public():
    public = [PUBLIC, "2606:2800:21f::1", f"64:ff9b::{PUBLIC}"]
    private = [
        "127.0.0.1",
        "0.0.0.0",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "224.0.0.1",
    ]
    private += ["255.255.255.255", "::1", "::", "fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1", "::127.0.0.1"]
    private += ["::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::1", "2001:0:a01:203::1"]
    assert [address for address in public + private if outgoing.is_public(address)] == public


def test_an_address_that_will_not_be_called_is_refused_with_the_cause(ada, names, settings):
    settings.WEBHOOK_HOSTS = []
    names.update({"good.example.org": [PUBLIC], "mixed.example.org": [PUBLIC, "127.0.0.1"]})
    hosts = ("127.0.0.1", "127.1", "0x7f.0.0.1", "2130706433", "[::1]", "[::ffff:127.0.0.1]", "localhost.", "nas")
    hosts += ("printer.local", "mixed.example.org", "good.example.org@127.0.0.1", "１２７.０.０.１")
    causes = {
        **{f"https://{host}/": "private" for host in hosts},
        "http://good.example.org/": "only addresses that begin with https://",
        **dict.fromkeys(("", "https://", "ftp://good.example.org/", "https://[oops/", "https://a b/"), "not a whole"),
        **dict.fromkeys(
            ("https://good.example.org:0x/", "https://good.example.org/\0", "https://a..b/"), "not a whole"
        ),
        f"https://good.example.org/{'a' * 2048}": "2,048",
    }
    api = Api(ada)
    for url, cause in causes.items():
        refused = api.post("/webhooks", {"url": url})
        assert refused.status_code == 422 and cause in refused.json()["message"], url
    assert not Receiver.objects.exists()
    assert api.post("/webhooks", {"url": "https://good.example.org/"}).status_code == 201


@pytest.mark.parametrize("channel", ["webhook", "push"])
def test_a_name_that_turns_private_later_is_not_connected_to(ada, names, listener, deliver, channel):
    url = f"https://turncoat.example.org:{listener.server_port}/"
    names["turncoat.example.org"] = [PUBLIC]
    Device(url).subscribe(ada) if channel == "push" else receivers.add_webhook(player=ada, url=url)
    names["turncoat.example.org"] = ["127.0.0.1", "::ffff:127.0.0.1"]
    assert "private" in call(deliver, Receiver.objects.get()) and listener.connections == 0


def test_a_host_is_called_only_for_as_long_as_it_is_allowed_by_name(ada, names, listener, deliver, settings):
    names["ntfy.lan"], settings.WEBHOOK_HOSTS = ["127.0.0.1"], ["ntfy.lan"]
    plain, secure = (
        receivers.add_webhook(player=ada, url=f"{scheme}://ntfy.lan:{listener.server_port}/flag")
        for scheme in ("http", "https")
    )
    assert call(deliver, plain) == "HTTP 201"
    assert "No encrypted connection" in call(deliver, secure)
    settings.WEBHOOK_HOSTS = []
    assert all("private" in call(deliver, one) for one in (plain, secure)) and listener.connections == 2


def test_no_redirect_is_followed_and_no_proxy_is_used(ada, listener, deliver, monkeypatch):
    monkeypatch.setenv("http_proxy", listener.url)
    listener.answers["/moved"] = 307, {"Location": f"{listener.url}/elsewhere"}
    assert call(deliver, receivers.add_webhook(player=ada, url=f"{listener.url}/moved")) == "HTTP 307"
    assert [one.path for one in listener.posted] == ["/moved"]


def test_a_name_that_is_not_found_is_said_to_be(ada, deliver):
    assert "not found" in call(deliver, receivers.add_webhook(player=ada, url="https://nowhere.example.org/"))
