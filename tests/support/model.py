"""A scripted stand-in for a model, which answers each of our prompts from the prompt alone.

`answer` is the plain one. `Scripted(extract=hook)` overrides single steps and records what it was
asked. A hook gets the `Asked` and the stand-in's own reply, and returns a dict, raw text or a
`Reply` of the loopback server:

    model = Scripted(write=lambda asked, reply: "no JSON at all")
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from graphresearcher.agents.engines.llm.prompts import prompt
from graphresearcher.agents.text.language import detect_language
from graphresearcher.agents.text.terms import terms
from tests.support.servers import Reply, Request

FIGURE = re.compile(
    r"[$€£]\d[\d,.]*\d?(?: ?(?:million|billion|bn|m)\b)?"
    r"|\b\d[\d,.]* ?(?:%|per cent|km|million|billion)"
)
DATE = re.compile(r"\b(?:\d\d? )?(?:[JFMASOND][a-z]{2,8}) (?:19|20)\d\d\b")
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)+")
SPEAKER = re.compile(r"([A-Z][a-z]+(?: [A-Z][a-z]+)+),? (?:said|testified|told)")


@dataclass(frozen=True)
class Asked:
    """One request: the name of its prompt file, and the text of its user message."""

    step: str
    text: str

    @classmethod
    def read(cls, request: Request) -> "Asked":
        step = next((name for name in STEPS if prompt(name) in request.prompt), "other")
        return cls(step, request.user)

    def line(self, label: str) -> str:
        """The rest of the first line that starts with this label."""
        found = re.search(rf"^{re.escape(label)}: (.*)$", self.text, re.M)
        return found[1] if found else ""

    def numbered(self, pattern: str = r"\[(\d+)\] (.*)") -> dict[int, str]:
        """The numbered sentences, statements or quotes, or other lines with a number and a text."""
        return {int(n): text for n, text in re.findall(rf"^{pattern}$", self.text, re.M)}

    def queries(self) -> dict[int, str]:
        """The numbered queries, or else the only query or claim."""
        return self.numbered(r"Query (\d+): (.*)") or {1: self.line("Query") or self.line("Claim")}

    def statements(self) -> dict[int, str]:
        """The numbered statements without their sources."""
        return {n: text.rpartition(" (")[0] for n, text in self.numbered().items()}

    def quotes(self) -> dict[int, str]:
        """The numbered quotes without their notes."""
        return self.numbered(r"\[(\d+)\] “(.*)” \(source: .*")


def overlap(words: str, text: str) -> float:
    wanted = set(terms(words))
    return len(wanted.intersection(terms(text))) / max(len(wanted), 1)


def best(words: str, texts: dict[int, str], least: float) -> list[int]:
    scores = {n: overlap(words, text) for n, text in texts.items()}
    return sorted((n for n in texts if scores[n] >= least), key=lambda n: -scores[n])


def figure(text: str) -> str | None:
    found = FIGURE.search(text)
    return found[0].rstrip(".,") if found else None


def parts(question: str) -> list[str]:
    return [part.strip(" ?") + "?" for part in re.split(r",? and |\? ", question) if terms(part)]


def plan(asked: Asked) -> dict:
    question = asked.line("Question")
    clauses = parts(question)
    queries = clauses if len(clauses) > 1 else []
    return {
        "language": detect_language(question),
        "criteria": clauses,
        "queries": [{"text": text, "reason": "A part of the question"} for text in queries],
    }


def report_plan(asked: Asked, reply: dict) -> dict:
    """A hook for `plan`: a section for each part of the question, then all other kinds."""
    sections = [
        {"title": part.rstrip("?"), "words": 300, "needs": [{"text": part}]}
        for part in parts(asked.line("Question"))
    ]
    kinds = {"Comparison": "table", "Timeline": "timeline", "Assessment": "analysis"}
    sections += [{"title": title, "kind": kind, "words": 200} for title, kind in kinds.items()]
    return reply | {"form": "report", "title": "A briefing", "queries": [], "sections": sections}


def extract(asked: Asked) -> dict:
    sentences = asked.numbered()
    chosen: dict[int, list[int]] = {}
    for number, query in asked.queries().items():
        for n in best(query, sentences, 0.4)[:6]:
            chosen.setdefault(n, []).append(number)

    def statement(n: int) -> dict:
        own = best(sentences[n], {m: asked.queries()[m] for m in chosen[n]}, 0)
        query = max((asked.queries()[m] for m in own), key=lambda q: overlap(q, sentences[n]))
        return {
            "sentences": [n],
            "queries": own,
            "text": sentences[n],
            "relevance": 3 if overlap(query, sentences[n]) > 0.6 else 2,
            "speaker": next(iter(SPEAKER.findall(sentences[n])), None),
            "entities": NAME.findall(sentences[n]),
            "attribute": query.rstrip("?"),
            "value": figure(sentences[n]),
            "standing": "reported",
        }

    return {"statements": list(map(statement, chosen))}


def judge(asked: Asked) -> dict:
    """Report the two most alike statements whose figures are of one kind and differ."""
    texts = asked.statements()
    figures = {n: found for n, text in texts.items() if (found := figure(text))}
    kinds = {n: re.sub(r"[\d,.]", "", found) for n, found in figures.items()}
    pairs = [
        (overlap(texts[a], texts[b]), a, b)
        for a, b in combinations(figures, 2)
        if figures[a] != figures[b] and kinds[a] == kinds[b]
    ]
    likeness, *pair = max(pairs, default=(0, 0, 0))
    if likeness < 0.2 or "\nKnown conflicts:" in asked.text:
        return {"conflicts": []}
    sides = [
        {"label": figures[n], "statements": [m for m in figures if figures[m] == figures[n]]}
        for n in sorted(pair)
    ]
    conflict = {"point": "Which figure is right", "sides": sides, "kind": "fact", "severity": 3}
    return {"conflicts": [conflict | {"explanation": "The sources give different figures."}]}


def assess(asked: Asked) -> dict:
    texts = asked.statements()
    appraisals = []
    for number, query in asked.numbered(r"Query (\d+): (.*)").items():
        found = best(query, texts, 0.4)
        appraisal = {"query": number, "coverage": 0.9 if found else 0.0}
        if found:
            appraisal["conclusion"] = texts[found[0]]
        else:
            appraisal["missing"] = "The sources do not tell."
            appraisal["rewording"] = " ".join(w for w in query.rstrip("?").split() if terms(w))
        appraisals.append(appraisal)
    # One search deeper in the first round, for the names in the best statement.
    names = [(n, name) for n, text in texts.items() for name in NAME.findall(text)]
    if names and "\nEarlier queries:" not in asked.text:
        child = {"text": f"What did {names[0][1]} say?", "reason": "A primary source"}
        appraisals[0] |= {"coverage": 0.6, "children": [child | {"statement": names[0][0]}]}
    return {"appraisals": appraisals}


def outline(asked: Asked) -> dict:
    texts = asked.statements()
    found = {part: best(part, texts, 0.4) for part in parts(asked.line("Question"))}
    answer = [n for numbers in found.values() for n in numbers[:2]]
    rest = [n for n in texts if n not in answer] if answer else []
    groups = {"Main findings": rest[:5], "Further findings": rest[5:10]}
    return {
        "answer": answer,
        "sections": [{"title": title, "statements": ns} for title, ns in groups.items() if ns],
        "unanswered": [part for part, numbers in found.items() if not numbers],
    }


def table(columns: list[str], rows: dict[int, list[str]]) -> dict:
    cells = [{"cells": [{"text": text, "cites": [n]} for text in row]} for n, row in rows.items()]
    return {"paragraphs": [], "table": {"columns": columns, "rows": cells}}


def write(asked: Asked) -> dict:
    part = asked.line("Write")
    if part.startswith("a timeline"):
        dated = {n: found[0] for n, text in asked.quotes().items() if (found := DATE.search(text))}
        return table(["Date", "Event"], {n: [dated[n], asked.quotes()[n]] for n in dated})
    if "\nFindings:\n" in asked.text:
        findings = {n: t.removesuffix(" (an inference)") for n, t in asked.numbered().items()}
        if part.startswith("a comparison table"):
            rows = {n: [figure(text), text] for n, text in findings.items() if figure(text)}
            return table(["Amount", "Finding"], rows)
        inference = part.startswith("an analysis")
        told = [{"text": findings[n], "cites": [n], "inference": inference} for n in findings]
        return {"paragraphs": [{"sentences": told[-3:] if inference else told[:4]}]}
    first = {text.partition(" … ")[0]: n for n, text in reversed(asked.quotes().items())}
    sentences = [{"text": text, "cites": [n]} for text, n in reversed(first.items())]
    return {"paragraphs": [{"sentences": sentences}]}


def rewrite(asked: Asked) -> dict:
    quotes = asked.quotes()
    cites = asked.numbered(r"Sentence (\d+).*\nCites: \[(\d+)\].*")
    return {
        "rewrites": [
            {"sentence": number, "text": quotes[int(n)], "cites": [int(n)]}
            for number, n in cites.items()
        ]
    }


def check(asked: Asked) -> dict:
    quotes = asked.quotes()
    checks = []
    for number, cites, claim in re.findall(r"^Claim (\d+) \((.*?)\): (.*)$", asked.text, re.M):
        own = {int(n): quotes[int(n)] for n in re.findall(r"\d+", cites)}
        near, value = best(claim, own, 0.3), figure(claim)
        share = overlap(claim, " ".join(own.values()))
        others = [n for n in near if figure(own[n])]
        if value and others and not any(value in text for text in own.values()):
            verdict = {"verdict": "contradicted", "contradicting": others}
        else:
            word = "supported" if share >= 0.8 else "partly" if share >= 0.5 else "unsupported"
            verdict = {"verdict": word, "supporting": near}
        checks.append({"claim": int(number)} | verdict)
    return {"checks": checks}


def sparql(asked: Asked) -> dict:
    request = asked.line("Request").lower()
    kinds = ("Conflict", "Source", "Query", "Entity")
    kind = next((kind for kind in kinds if kind.lower()[:-1] in request), "Statement")
    return {
        "query": "PREFIX gr: <https://w3id.org/graphresearcher/ns#>\n"
        f"SELECT ?node ?text WHERE {{ ?node a gr:{kind} OPTIONAL {{ ?node gr:text ?text }} }}"
    }


STEPS = {
    step.__name__: step
    for step in (plan, extract, judge, assess, outline, write, rewrite, check, sparql)
}


class Scripted:
    """The stand-in, with hooks by the name of a step. `asked` holds every request so far."""

    def __init__(self, **hooks: Callable[[Asked, dict], dict | str | Reply]) -> None:
        assert hooks.keys() <= STEPS.keys(), f"The steps are {list(STEPS)}"
        self.hooks = hooks
        self.asked: list[Asked] = []

    def __call__(self, request: Request) -> str | Reply:
        asked = Asked.read(request)
        self.asked.append(asked)
        reply = STEPS[asked.step](asked) if asked.step in STEPS else {"ready": True}
        if asked.step in self.hooks:
            reply = self.hooks[asked.step](asked, reply)
        return reply if isinstance(reply, str | Reply) else json.dumps(reply, ensure_ascii=False)

    def of(self, step: str) -> list[Asked]:
        """The requests of one step."""
        return [asked for asked in self.asked if asked.step == step]


def answer(request: Request) -> str:
    """Answer a request to the loopback server."""
    return Scripted()(request)
