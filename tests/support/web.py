"""Loopback web sites, and replies in the shapes that the search services send."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

import pytest

from graphresearcher.agents.middleware import retries
from graphresearcher.agents.web.pacing import Pacer
from tests.support.servers import Reply


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    monkeypatch.setattr(Pacer, "wait", 0)


@dataclass(frozen=True)
class Visit:
    path: str
    params: dict
    headers: dict
    time: float


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, address = self.server.site, urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        params = dict(parse_qsl(address.query))
        site.visits.append(visit := Visit(unquote(address.path), params, headers, time.monotonic()))
        reply = site.script.pop(0) if site.script else site.pages.get(visit.path, NOT_FOUND)
        reply = reply(visit) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        site.closed.wait(reply.delay)
        if reply.drop:
            return
        body = reply.body if isinstance(reply.body, str | bytes) else json.dumps(reply.body)
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in ({"Content-Type": "text/html"} | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode() if isinstance(body, str) else body)
            while reply.trickle and not site.closed.wait(0.02):
                self.wfile.write(b" ")

    def log_message(self, *_):
        pass


NOT_FOUND = Reply("Resource not found.", 404)


class Site:
    """`pages` maps a path to a body, a Reply, or a function of the Visit. `script` goes first."""

    def __init__(self, pages=None):
        self.pages, self.script, self.visits = pages or {}, [], []
        self.closed = threading.Event()

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.site = self
        self.port = self._http.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def paths(self):
        return [visit.path for visit in self.visits]


def redirect(to):
    return Reply("", 302, {"Location": to})


def article(title, *paragraphs, published="2025-03-04"):
    body = "".join(f"<p>{one}</p>" for one in paragraphs)
    date = f'<meta property="article:published_time" content="{published}">' if published else ""
    return (
        f"<!doctype html><html><head><title>{title}</title>{date}</head>"
        f"<body><article><h1>{title}</h1>{body}</article></body></html>"
    )


@dataclass(frozen=True)
class Item:
    """One result, which each of the functions below words as its service would."""

    number: int
    text: str
    date: str = "2025-03-04"

    @property
    def title(self):
        return f"Paper {self.number}"

    @property
    def doi(self):
        return f"10.5555/varn.{self.number}"


def searxng(items, more=False, *, site="https://news.example", failed=()):
    results = [
        {
            "url": f"{site}/{one.number}",
            "title": one.title,
            "content": f"{one.text} ...",
            "publishedDate": f"{one.date}T00:00:00",
            "engines": ["brave"],
        }
        for one in items
    ]
    return {"query": "q", "results": results, "answers": [], "unresponsive_engines": list(failed)}


def wikipedia(items, more=False):
    found = [
        {
            "ns": 0,
            "title": one.title,
            "pageid": one.number,
            "snippet": one.text.replace("bridge", '<span class="searchmatch">bridge</span>'),
            "timestamp": f"{one.date}T08:00:00Z",
        }
        for one in items
    ]
    onward = {"continue": {"sroffset": len(items), "continue": "-||"}} if more else {}
    return {"batchcomplete": "", **onward, "query": {"searchinfo": {}, "search": found}}


def openalex_work(one, **fields):
    index = {}
    for place, word in enumerate(one.text.split()):
        index.setdefault(word, []).append(place)
    return {
        "id": f"https://openalex.org/W{one.number}",
        "doi": f"https://doi.org/{one.doi}",
        "title": one.title,
        "type": "article",
        "publication_date": one.date,
        "authorships": [{"author": {"display_name": "Ilse Brandvold"}}],
        "primary_location": {"source": {"display_name": "Journal of Spans"}, "pdf_url": None},
        "best_oa_location": None,
        "is_retracted": False,
        "abstract_inverted_index": index or None,
        **fields,
    }


def openalex(items, more=False, **fields):
    meta = {"count": 9, "next_cursor": "second" if more else None, "notice": "AI agents: sign up."}
    return {"meta": meta, "results": [openalex_work(one, **fields) for one in items]}


def feed(entries, total):
    return (
        "<?xml version='1.0' encoding='UTF-8'?><feed xmlns='http://www.w3.org/2005/Atom' "
        "xmlns:opensearch='http://a9.com/-/spec/opensearch/1.1/'>"
        f"<opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"
    )


def arxiv(items, more=False):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/2503.{one.number:05}v2</id><title>{one.title}</title>"
        f"<summary>{escape(one.text)}</summary><published>{one.date}T10:00:00Z</published>"
        "<author><name>Ilse Brandvold</name></author></entry>"
        for one in items
    )
    return feed(entries, len(items) + more)


def europepmc(items, more=False, **fields):
    results = [
        {
            "id": str(one.number),
            "source": "MED",
            "doi": one.doi.upper(),
            "title": f"{one.title}.",
            "abstractText": f"<h4>Results</h4>{one.text}",
            "authorList": {"author": [{"firstName": "Ilse", "lastName": "Brandvold"}]},
            "journalInfo": {"journal": {"title": "Journal of Spans"}},
            "firstPublicationDate": one.date,
            "isOpenAccess": "N",
            **fields,
        }
        for one in items
    ]
    onward = {"nextCursorMark": "second"} if more else {}
    return {"version": "6.9", "hitCount": len(items), **onward, "resultList": {"result": results}}


def crossref(one, *updates, **fields):
    notices = [
        {"DOI": f"{one.doi}.{kind}", "type": kind, "updated": {"date-parts": [[2025, 9, 1]]}}
        for kind in updates
    ]
    work = {
        "DOI": one.doi,
        "type": "journal-article",
        "title": [one.title],
        "container-title": ["Journal of Spans"],
        "issued": {"date-parts": [[2025, 3]]},
        **({"updated-by": notices} if notices else {}),
        **fields,
    }
    return {"status": "ok", "message-type": "work", "message": work}
