"""The tokens and the wall time of a standard research with a model.

The model is the scripted stand-in, made to use all that the prompts allow it: four queries, three
more in each further round, eight statements a query and five sections. A token is counted for every
four characters of a request's messages and schema, and of its reply.
"""

import json
import re
import time
from itertools import count

from graphresearcher.agents import research
from graphresearcher.agents.documents.files import read_file
from graphresearcher.store import Workspace
from tests.benchmarks.figures import Figure
from tests.support.model import NAME, Scripted, best
from tests.support.servers import OpenAIServer, TavilyServer, completion, result

QUESTION = (
    "How much customer money did Alameda take from FTX, and what was Sam Bankman-Fried "
    "convicted of?"
)
WARM_UP = "Why was Sam Altman fired from OpenAI?"
CALL = 1.0  # Seconds


def thorough():
    """Return the stand-in, with hooks that make it ask for the most."""
    used = set()

    def about_names(texts, number):
        names = dict.fromkeys(name for text in texts for name in NAME.findall(text))
        fresh = [name for name in names if name not in used][:number]
        used.update(fresh)
        return [{"text": f"What did {name} do?", "reason": "A primary source"} for name in fresh]

    def plan(asked, reply):
        subject = " ".join(re.findall(r"(?<= )[A-Z][\w-]+", asked.line("Question")))
        more = [{"text": f"{aspect} {subject}"} for aspect in ("Timeline of", "Witnesses on")]
        return reply | {"queries": reply["queries"] + more}

    def extract(asked, reply):
        sentences, query = asked.numbered(), asked.line("Query")
        usual = {"relevance": 2, "subject": query, "attribute": query, "standing": "reported"}
        taken = [one["sentences"][0] for one in reply["statements"]]
        rest = [n for n in best(query, sentences, 0) if n not in taken]
        more = [usual | {"sentences": [n], "text": sentences[n]} for n in rest]
        return {"statements": (reply["statements"] + more)[:8]}

    def assess(asked, reply):
        first, *rest = reply["appraisals"]
        children = about_names(asked.statements().values(), 3)
        return {"appraisals": [first | {"children": children}, *rest]}

    def outline(asked, reply):
        rest = [n for n in asked.statements() if n not in reply["answer"]]
        sections = [{"title": "Findings", "statements": rest[n:40:5]} for n in range(5)]
        return reply | {"sections": sections}

    return Scripted(plan=plan, extract=extract, assess=assess, outline=outline)


def filled(value, schema):
    """Add the fields that a model in strict mode has to write even when they are empty."""
    schema = schema.get("anyOf", [schema])[0]
    if isinstance(value, list):
        return [filled(item, schema["items"]) for item in value]
    if isinstance(value, dict):
        return {name: filled(value.get(name), one) for name, one in schema["properties"].items()}
    return value


def serving(model, delay=0.0):
    def answer(request):
        schema = request.body["response_format"]["json_schema"]["schema"]
        text = json.dumps(filled(json.loads(model(request)), schema), ensure_ascii=False)
        sent = len(request.prompt) + len(json.dumps(schema, separators=(",", ":")))
        return completion(text, usage=(sent // 4, len(text) // 4))

    return OpenAIServer(answer, delay=delay)


def searching(news, delay=0.0):
    """Return a web search that gives the articles with the most of a query's rarer words."""
    pages = [read_file(path) for path in sorted(news.iterdir())]
    words = [set(re.findall(r"\w+", page.text)) for page in pages]

    def search(query):
        holders = [
            [n for n, own in enumerate(words) if word in own] for word in re.findall(r"\w+", query)
        ]
        scores = [0.0] * len(pages)
        for numbers in holders:
            for n in numbers:
                scores[n] += 1 / len(numbers)
        ranked = sorted(zip(scores, count(), pages), key=lambda each: -each[0])
        return [result(page.url, page.text, title=page.title) for *_, page in ranked[:20]]

    return TavilyServer(search, delay=delay)


def last_run():
    with Workspace().read() as graph:
        (run,) = graph.runs()
    if run.notices:
        raise RuntimeError(f"The run was not a clean one: {run.notices}")
    return run


def tokens(news):
    with serving(thorough()) as server:
        research(QUESTION, docs=[news], openai_base_url=server.url)
    run = last_run()
    split = json.loads(run.tokens_by_agent)
    name = f"Tokens of a standard research, in {run.round} rounds and {run.model_calls} calls"
    return [
        Figure(name, sum(split.values()), at_most=120_000),
        *(Figure(f"  of which the {agent}", spent) for agent, spent in split.items()),
    ]


def longest_chain(model, rounds):
    """Count the calls that must wait for each other.

    A round is a search, its extraction, a judgment and an appraisal. The report is an outline, a
    section, its check and, if a sentence fails, a rewrite and a second check.
    """
    single = sum(len(model.of(step)) for step in ("plan", "judge", "assess", "outline"))
    return single + 2 * rounds + 2 + 2 * bool(model.of("rewrite"))


def wall_time(news):
    model = thorough()
    with searching(news) as web:
        # The first research loads the libraries, which is start-up.
        with serving(thorough()) as server:
            research(WARM_UP, depth="quick", openai_base_url=server.url, tavily_base_url=web.url)
        web.delay = CALL
        with serving(model, CALL) as server:
            started = time.perf_counter()
            research(QUESTION, openai_base_url=server.url, tavily_base_url=web.url)
            seconds = time.perf_counter() - started
    chain = longest_chain(model, last_run().round) * CALL
    name = f"Wall time with calls of {CALL:g} s"
    return Figure(name, seconds, "s", chain, "the longest chain of calls", at_most=1.3)


def measure(data):
    return [*tokens(data / "news"), wall_time(data / "news")]
