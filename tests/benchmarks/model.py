"""The tokens, the reading and the wall time of researches with a model.

The model is the scripted stand-in, made to use all that the prompts allow it: every need, query,
statement and word. A token is counted for every four characters of a request's messages and
schema, and of its reply.
"""

import json
import multiprocessing
import re
import time
from collections import Counter
from itertools import count, groupby
from statistics import fmean

from graphresearcher.agents import research
from graphresearcher.agents.documents.files import read_file
from graphresearcher.agents.engines.llm.prompt_format import inert
from graphresearcher.store import Workspace
from tests.benchmarks.figures import Figure
from tests.support.model import NAME, Scripted, best, overlap
from tests.support.servers import OpenAIServer, TavilyServer, completion, result

FACT = "How much did Google pay in 2021 to be the default search engine?"
BROAD = "Write a briefing on the antitrust pressure on Google, Amazon, Apple and Meta in late 2023."
WARM_UP = "Why was Sam Altman fired from OpenAI?"
SUBJECTS = ("Google", "Amazon", "Apple", "Meta", "Epic Games", "Microsoft", "the EU", "the FTC")
ASPECTS = ("What antitrust case involves {}?", "Which rivals and prices concern {}?", "{} ruling")
CALL = 1.0  # Seconds
GOLD_CASES = 60


def thorough(form="report"):
    """Return the stand-in, with hooks that make it ask for the most."""
    used = set()

    def plan(asked, reply):
        if form != "report":
            return reply | {"form": form, "queries": []}
        words, needs = map(int, re.findall(r"\d+", asked.line("Room for a report")))
        subjects = SUBJECTS[: needs // len(ASPECTS)]
        sections = [
            {
                "title": subject,
                "words": words * 3 // 4 // len(subjects),
                "needs": [{"text": aspect.format(subject)} for aspect in ASPECTS],
            }
            for subject in subjects
        ]
        kinds = ("table", "timeline", "analysis")
        sections += [{"title": kind, "kind": kind, "words": words // 12} for kind in kinds]
        return reply | {"form": form, "queries": [], "title": "A briefing", "sections": sections}

    def extract(asked, reply):
        sentences, queries = asked.numbered(), asked.queries()
        usual = {
            "relevance": 3,
            "subject": "the case",
            "attribute": "state",
            "standing": "reported",
        }
        chosen = best(" ".join(queries.values()), sentences, 0)[
            : int(asked.line("Limit").split()[0])
        ]
        return {
            "statements": [
                usual
                | {"sentences": [n], "text": sentences[n], "entities": NAME.findall(sentences[n])}
                | {"queries": sorted(queries, key=lambda q: -overlap(queries[q], sentences[n]))[:2]}
                for n in chosen
            ]
        }

    def assess(asked, reply):
        first, *rest = (one | {"coverage": 0.7} for one in reply["appraisals"])
        names = dict.fromkeys(n for text in asked.statements().values() for n in NAME.findall(text))
        fresh = [name for name in names if name not in used][:3]
        used.update(fresh)
        children = [{"text": f"What did {name} do?", "reason": "A source"} for name in fresh]
        return {"appraisals": [first | {"children": children}, *rest]}

    def write(asked, reply):
        """Fill the section's length, with a sentence for each item."""
        if not asked.line("Length") or asked.line("Write").startswith("a timeline"):
            return reply
        items = {n: text.partition(" … ")[0] for n, text in asked.quotes().items()}
        items = items or {n: t.removesuffix(" (an inference)") for n, t in asked.numbered().items()}
        room, told = int(asked.line("Length").split()[1]), []
        for number, text in items.items():
            if room > 0:
                told.append({"text": text, "cites": [number]})
                room -= len(text.split())
        return {"paragraphs": [{"sentences": told[n : n + 6]} for n in range(0, len(told), 6)]}

    return Scripted(plan=plan, extract=extract, assess=assess, write=write)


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


def finished():
    """Return the last run, the words of its report and the number of sources read for it."""
    with Workspace().read() as graph:
        (run,) = graph.runs()
        written = (one for one in graph.sections() if one.request)
        words = sum(len(s.text.split()) for one in written for s in graph.sentences(one))
        sources = {row["url"] for row in graph.select("documents-read")}
    if run.notices:
        raise RuntimeError(f"The run was not a clean one: {run.notices}")
    return run, words, len(sources)


def longest_chain(calls):
    """Count the calls that follow each other, from the times at which each began and ended."""
    chains = []
    for start, end in sorted(calls):
        chains.append((end, 1 + max((n for before, n in chains if before <= start), default=0)))
    return max(n for _, n in chains)


def shown_twice(model):
    """Return the share of the sentences read that the model had been shown before."""
    shown = Counter()
    for asked in model.of("extract"):
        source = ""
        for line in asked.text.splitlines():
            source = line if line.startswith("Source: ") else source
            if line.startswith("["):
                shown[source, line.partition("] ")[2]] += 1
    return 1 - len(shown) / shown.total()


def tokens(news, name, question, form, depth, limit):
    model = thorough(form)
    with serving(model) as server:
        research(question, docs=[news], depth=depth, openai_base_url=server.url)
    run, words, sources = finished()
    split = json.loads(run.tokens_by_agent)
    label = f"Tokens for {name}, in {run.round} rounds and {run.model_calls} calls"
    yield Figure(label, sum(split.values()), at_most=limit)
    yield from (Figure(f"  of which the {agent}", spent) for agent, spent in split.items())
    yield Figure("  words written", words)
    yield Figure("  sources read", sources, at_least=40 if depth == "deep" else None)
    yield Figure("  sentences shown twice while reading", shown_twice(model), at_most=0.05)
    if form == "fact":
        steps = [step for step, _ in groupby(asked.step for asked in model.asked)]
        yield Figure("  calls in a row", len(steps), at_most=5)


def gold_reached(data, first=1):
    """Search only the question, and count the gold sentences of which a prompt has half or more."""
    lines = (data / "evidence.jsonl").read_text(encoding="utf-8").splitlines()[first::2]
    shares = []
    for case in [one for one in map(json.loads, lines) if one["gold"]][:GOLD_CASES]:
        model = Scripted(
            plan=lambda asked, reply: reply | {"queries": []},
            extract=lambda asked, reply: {"statements": []},
        )
        with OpenAIServer(model) as server:
            research(
                case["question"], docs=[data / "news"], depth="quick", openai_base_url=server.url
            )
        shown = {text for asked in model.of("extract") for text in asked.numbered().values()}
        shares += [
            2 * sum(len(one) for one in shown if one in gold or gold in one) >= len(gold)
            for gold in map(inert, case["gold"])
        ]
    return Figure("Gold sentences that reach a prompt", fmean(shares), at_least=0.85)


def serve_slowly(news, seconds, pipe):
    """Serve a model and a search, whose own work must not compete for the product's interpreter."""
    model, calls = thorough(), []

    def slow(request):
        started = time.perf_counter()
        reply = model(request)
        time.sleep(max(0.0, started + seconds - time.perf_counter()))
        calls.append((started, time.perf_counter()))
        return reply

    with searching(news) as web, serving(thorough("answer")) as quick, serving(slow) as server:
        pipe.send((web.url, quick.url, server.url))
        pipe.recv()
        web.delay = seconds
        pipe.recv()
        pipe.send(calls)


def wall_time(news, call):
    processes = multiprocessing.get_context("spawn")
    pipe, theirs = processes.Pipe()
    processes.Process(target=serve_slowly, args=(news, call, theirs), daemon=True).start()
    web, quick, slow = pipe.recv()
    # The first research loads the libraries, which is start-up.
    research(WARM_UP, depth="quick", openai_base_url=quick, tavily_base_url=web)
    pipe.send("slow down")
    started = time.perf_counter()
    research(BROAD, openai_base_url=slow, tavily_base_url=web)
    seconds = time.perf_counter() - started
    pipe.send("stop")
    # A round begins with a search.
    chain = (longest_chain(pipe.recv()) + finished()[0].round) * call
    name = f"Wall time with calls of {call:g} s"
    return Figure(name, seconds, "s", chain, "the longest chain of calls", at_most=1.2)


def measure(data):
    news = data / "news"
    yield from tokens(news, "one fact", FACT, "fact", "standard", 25_000)
    yield from tokens(news, "a standard report", BROAD, "report", "standard", 150_000)
    yield from tokens(news, "a deep report", BROAD, "report", "deep", 400_000)
    yield gold_reached(data)
    yield wall_time(news, CALL)
