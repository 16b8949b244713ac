"""The fetcher, on loopback only."""

import asyncio
import gzip
import socket

import pytest

from graphresearcher.agents.web import addresses, fetcher
from graphresearcher.agents.web.errors import FetchError, Forbidden, Gone, PrivateAddress
from graphresearcher.agents.web.fetcher import Fetcher
from tests.support.servers import DROP, HANG, TRICKLE, Reply
from tests.support.services import running
from tests.support.web import Site, article, redirect

FACT = "The Varn bridge cost 41 million euros."


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(fetcher, "HOST_INTERVAL", 0)
    with Site({"/a": article("Costs", FACT), "/b": article("Tolls", "Cars pay.")}) as site:
        yield site


@pytest.fixture
def read(tmp_path):
    async def read(*urls, given=(), private=True, admits=lambda _: True, **settings):
        async with running(tmp_path, allow_private_addresses=private, **settings) as services:
            made = Fetcher(services, given)
            return await asyncio.gather(*(made.read(url, admits) for url in urls))

    return read


@pytest.fixture
def resolve(monkeypatch):
    """Have every name resolve to the given addresses, and list the names that were asked for."""

    def stub(*found):
        def getaddrinfo(host, port, *_, **__):
            asked.append(host)
            return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (one, port)) for one in found]

        asked = []
        monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
        return asked

    return stub


async def test_a_page_is_read_once_by_an_honest_agent_and_keeps_its_real_address(site, read):
    claim = '<head><link rel="canonical" href="https://trusted.example/a">'
    site.pages |= {"/old": redirect("/a"), "/a": site.pages["/a"].replace("<head>", claim)}
    page, _ = await read(f"{site.url}/old", f"{site.url}/old")
    assert (page.url, page.published) == (f"{site.url}/a", "2025-03-04")
    assert FACT in page.text
    assert site.paths == ["/robots.txt", "/old", "/a"]
    assert all(one.headers["user-agent"].startswith("GraphResearcher/") for one in site.visits)


@pytest.mark.parametrize(
    ("robots", "allowed"),
    [
        ("User-agent: *\nDisallow: /a", False),
        ("\ufeffUser-agent: graphresearcher\nDisallow: /\n\nUser-agent: *\nAllow: /", False),
        ("User-agent: *\nDisallow: /*a$", False),
        ("User-agent: *\nDisallow: /\nAllow: /a", True),
        (Reply("", 403), True),
        (Reply("", 503), False),
        (DROP, False),
    ],
)
async def test_robots_txt_decides_also_after_a_redirect(site, read, robots, allowed):
    site.pages["/robots.txt"] = robots
    with Site({"/go": redirect(f"{site.url}/a")}) as other:
        (page,) = await asyncio.gather(read(f"{other.url}/go"), return_exceptions=True)
    assert ("/a" in site.paths, isinstance(page, FetchError)) == (allowed, not allowed)


@pytest.mark.parametrize("robots", ["", "User-agent: *\nCrawl-delay: 0.2"])
async def test_requests_to_one_host_are_spaced(site, read, monkeypatch, robots):
    monkeypatch.setattr(fetcher, "HOST_INTERVAL", 0 if robots else 0.2)
    site.pages["/robots.txt"] = robots
    await read(f"{site.url}/a", f"{site.url}/b")
    assert site.visits[2].time - site.visits[1].time >= 0.19


async def test_a_host_that_answers_429_is_left_alone(site, read):
    site.script += [Reply("", 404), Reply("", 429)]
    with pytest.raises(FetchError):
        await read(f"{site.url}/a", f"{site.url}/b")
    assert len(site.visits) == 2


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        (Reply("", 404), Gone, "404"),
        (Reply("", 410), Gone, "410"),
        (Reply("", 403), FetchError, "403"),
        (HANG, FetchError, "did not answer"),
        (TRICKLE, FetchError, "did not answer"),
        (redirect("/a"), FetchError, "more than 5"),
        (redirect("file:///notes.txt"), Forbidden, "not a web address"),
        (
            Reply(gzip.compress(b"a" * 9000), headers={"Content-Encoding": "gzip"}),
            FetchError,
            "larger",
        ),
        (Reply(b"a", headers={"Content-Encoding": "gzip, gzip"}), FetchError, "compression"),
        (Reply(b"\x89PNG", headers={"Content-Type": "image/x-icon"}), FetchError, "not supported"),
    ],
)
async def test_a_failure_names_its_cause(site, read, monkeypatch, reply, kind, message):
    monkeypatch.setattr(fetcher, "MAX_BYTES", 5000)
    site.pages["/a"] = reply
    with pytest.raises(FetchError, match=message) as raised:
        await read(f"{site.url}/a", search_timeout=1 if "answer" in message else 30)
    assert type(raised.value) is kind


async def test_no_redirect_leaves_the_limits(site, read):
    site.pages["/go"] = redirect("/a")
    with pytest.raises(Forbidden, match="outside the limits"):
        await read(f"{site.url}/go", admits=lambda url: not url.endswith("/a"))
    assert "/a" not in site.paths


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "innocent.example"])
async def test_loopback_is_refused_under_any_name(site, read, resolve, host):
    resolve("127.0.0.1")
    with pytest.raises(PrivateAddress, match="GRAPHRESEARCHER_ALLOW_PRIVATE_ADDRESSES"):
        await read(f"http://{host}:{site.port}/a", private=False)
    assert not site.visits


async def test_a_given_address_may_be_private_but_not_where_it_redirects(site, read):
    site.pages["/go"] = redirect("/b")
    given = [f"{site.url}/a", f"{site.url}/go"]
    assert FACT in (await read(given[0], given=given, private=False))[0].text
    with pytest.raises(PrivateAddress, match=f"redirects to {site.url}/b"):
        await read(given[1], given=given, private=False)
    assert "/b" not in site.paths


async def test_the_connection_goes_to_the_address_that_was_checked(
    site, read, resolve, monkeypatch
):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(addresses, "is_public", lambda _: True)
    asked = resolve("127.0.0.1")
    await read(f"http://news.example:{site.port}/a", private=False)
    assert asked == ["news.example"] * len(site.visits)
    assert site.visits[-1].headers["host"] == f"news.example:{site.port}"


@pytest.mark.parametrize(
    "address",
    [
        *("10.1.2.3", "172.16.0.9", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "::ffff:10.0.0.1"),
        *("64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1"),
    ],
)
async def test_one_private_answer_rules_out_a_host(resolve, address):
    """This calls only the check, which opens no connection."""
    resolve("11.0.0.1", "64:ff9b::b00:1")
    assert len(await addresses.public_addresses("news.example")) == 2
    resolve("11.0.0.1", address)
    with pytest.raises(PrivateAddress):
        await addresses.public_addresses("news.example")
