"""Scriptable loopback servers that speak like OpenAI's chat completions and like Tavily.

    with OpenAIServer(lambda request: {"ready": True}) as model, TavilyServer(pages) as web:
        model.script(error(429, headers={"Retry-After": "0"}), DROP, completion("{", "length"))
        settings = Settings(openai_base_url=model.url, tavily_base_url=web.url)

Scripted replies are used first, one a request. After them the answering function is called, on
the request's own thread. It returns content, or a Reply to control the whole response.
"""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict  # With names in lower case.
    body: dict

    @property
    def system(self):
        return self._said("system")

    @property
    def user(self):
        return self._said("user")

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def schema_name(self):
        """The class name of the reply that is asked for, while `json_schema` is in use."""
        return self.body.get("response_format", {}).get("json_schema", {}).get("name")

    def _said(self, role):
        return "\n".join(m["content"] for m in self.body["messages"] if m["role"] == role)


@dataclass(frozen=True)
class Reply:
    body: object = ""  # Text is sent as it is, and anything else as JSON.
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    drop: bool = False
    trickle: bool = False


DROP = Reply(drop=True)
"""Closes the connection without an answer."""
HANG = Reply(drop=True, delay=3600)
"""Says nothing until the server is closed."""
TRICKLE = Reply(trickle=True)
"""Sends a space now and then and never ends, which defeats a timeout on each read."""


def completion(content, finish="stop", *, usage=(100, 20), **message):
    """A chat completion. Content that is not text is sent as JSON, and `usage` may be None."""
    if not isinstance(content, str | None):
        content = json.dumps(content, ensure_ascii=False)
    message = {"role": "assistant", "content": content, **message}
    body = {
        "id": "chatcmpl-test",
        "object": "chat.completion",
        "created": 0,
        "model": "test",
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
    }
    if usage:
        names = ("prompt_tokens", "completion_tokens", "total_tokens")
        body["usage"] = dict(zip(names, (*usage, sum(usage)), strict=True))
    return Reply(body)


def error(status, message="Something went wrong", *, headers=None, **details):
    """An error in OpenAI's shape."""
    return Reply({"error": {"message": message, **details}}, status, headers or {})


def tavily_error(status, message="Something went wrong", *, headers=None):
    """An error in Tavily's shape."""
    return Reply({"detail": {"error": message}}, status, headers or {})


def result(url, text, *, title="A page", **fields):
    """One Tavily result. Pass `raw_content=None` for a page that comes as a snippet only."""
    return {"url": url, "title": title, "content": text[:300], "raw_content": text, **fields}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with suppress(ConnectionError, json.JSONDecodeError):  # The client has gone.
            self._send(self.server.owner.respond(Request(self.path, headers, json.loads(raw))))

    def _send(self, reply):
        if reply.drop:
            return
        is_text = isinstance(reply.body, str)
        data = (reply.body if is_text else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        headers = {
            "Content-Type": "text/html" if is_text else "application/json",
            "Content-Length": str(10**6 if reply.trickle else len(data)),
        }
        for name, value in (headers | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)
        while reply.trickle and not self.server.owner.closed.wait(0.02):
            self.wfile.write(b" ")

    def log_message(self, *_):
        pass


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128


class Server:
    """Records `requests` and the `peak` number under way, and waits `delay` before each reply."""

    prefix = ""

    def __init__(self, *, delay=0.0):
        self.delay = delay
        self.requests = []
        self.peak = 0
        self.closed = threading.Event()
        self._script = deque()
        self._active = 0
        self._lock = threading.Lock()

    def __enter__(self):
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}{self.prefix}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *replies):
        """Queue replies for the next requests."""
        self._script.extend(replies)

    def respond(self, request):
        with self._lock:
            self.requests.append(request)
            self._active += 1
            self.peak = max(self.peak, self._active)
            scripted = self._script.popleft() if self._script else None
        try:
            reply = scripted or self.reply_to(request)
            self.closed.wait(self.delay + reply.delay)
            return reply
        finally:
            with self._lock:
                self._active -= 1

    def reply_to(self, request):
        return Reply({})


class OpenAIServer(Server):
    """`answer(request)` gives text, a JSON value or a Reply. Usage is a token for 4 characters."""

    prefix = "/v1"

    def __init__(self, answer=lambda request: {}, *, delay=0.0):
        super().__init__(delay=delay)
        self.answer = answer

    def reply_to(self, request):
        if request.path != "/v1/chat/completions":
            return Reply("Not found", 404)
        answer = self.answer(request)
        if isinstance(answer, Reply):
            return answer
        text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        return completion(text, usage=(len(request.prompt) // 4, len(text) // 4))


class TavilyServer(Server):
    """`search` is a list of results, or a function from the query to such a list or a Reply.

    `pages` maps a URL to the text that /extract gives. Any other URL is reported as a 404.
    """

    def __init__(self, search=(), pages=None, *, delay=0.0):
        super().__init__(delay=delay)
        self.search = search
        self.pages = pages or {}

    @property
    def queries(self):
        return [request.body["query"] for request in self.requests if request.path == "/search"]

    def reply_to(self, request):
        if request.path == "/extract":
            return self._extract(request.body["urls"])
        if request.path != "/search":
            return Reply("Not found", 404)
        query = request.body["query"]
        if len(query) > 400:
            return tavily_error(400, "Query is too long. Max query length is 400 characters.")
        found = self.search(query) if callable(self.search) else self.search
        if isinstance(found, Reply):
            return found
        return Reply({"query": query, "results": list(found)[: request.body.get("max_results", 5)]})

    def _extract(self, urls):
        if len(urls) > 20:
            return tavily_error(400, "Max 20 URLs are allowed.")
        read = [{"url": u, "raw_content": self.pages[u]} for u in urls if u in self.pages]
        failed = [{"url": u, "error": "404 page not found"} for u in urls if u not in self.pages]
        return Reply({"results": read, "failed_results": failed})
