"""The grammar of a question: its parts, and the form of answer that it asks for."""

import re
from itertools import pairwise
from typing import Literal

from .language import detect_language
from .names import find_names
from .tagging import Part, tag
from .terms import terms
from .wording import is_negated

Form = Literal["span", "yes_no", "briefing"]

_ASKS = (
    r"(?:(?:in|on|at|by|for|to|since) )?(?:what|when|where|why|how|which|who|whom|whose"
    r"|was(?= \w+ (?:der|die|das|es|er|sie)\b)|wann|wo|warum|wieso|wie|wer|welche\w?"
    r"|quand|où|pourquoi|comment|combien|quel\w*|cuándo|dónde|cómo|cuánt\w+|qué|quién)\b"
)
_AUXILIARY = r"(?:did|does|do|is|are|was|were|has|have|had|will|can|could|should|would)\b"
_NEXT_QUESTION = re.compile(
    rf"(?<=[?？])\s*(?=\w)|[;；]\s*(?:and )?(?={_ASKS})"
    rf"|,? (?:and|but|und|et|y) (?=¿?{_ASKS}|{_AUXILIARY} (?:it|he|she|they|there)\b)"
    rf"|, (?=(?:what|when|where|why|how)(?: \w+)? {_AUXILIARY}|how m|wann |warum |wie viel)",
    re.IGNORECASE,
)
# "What are Acme's revenue, debt and headcount?", "What were the cost and length of the bridge?"
_LIST = re.compile(
    r"(?P<before>What (?:is|are|was|were) (?:.+['’]s?|the) )"
    r"(?P<items>(?:(?:[a-z-]+ ){0,2}[a-z-]+, )*(?:[a-z-]+ ){0,2}[a-z-]+,? and [a-z -]+?)"
    r"(?P<after>(?: (?:of|in|for|at) .+?)?)\??"
)
_ATTRIBUTE = re.compile(
    r"What (?:is|are|was|were) (?:.+['’]s?|the) (?P<attribute>[a-z-]+(?: [a-z-]+){0,2}?)"
    r"(?: (?:of|in|for|at) .+)?\??"
)
_BRIEFING = re.compile(
    r"(?:please )?(?:(?:brief|update|tell) me (?:on|about)|summari[sz]e"
    r"|(?:give me |write )?an? (?:briefing|overview|summary) (?:of|on|about)"
    r"|what (?:happened|came out|is known) (?:in|at|to|with|about|during)) (?P<subject>.+?)[.?]?",
    re.IGNORECASE,
)
_AUTHOR = re.compile(
    r"who (?:wrote|authored|(?:is|are|was|were) the authors? of) (?P<work>.+?)\??", re.IGNORECASE
)
_PRONOUN = re.compile(
    r"\b(?:[Hh]e|[Ss]he|[Ii]t|[Tt]hey|him|them|this one|([Hh]is|[Hh]er|[Ii]ts|[Tt]heir))\b"
)
_RELATIVE = re.compile(r"\b(?:the|an?) (?:[\w-]+ ){1,3}(?:that|which|who|whose|where) ")
_COMPOUND = 13  # Words.
_LONG = 20  # Words from which a question describes its subject in several clauses.
# A long question lists its subjects, so it is cut at any comma or "and", and not just at a clause.
_LIST_BREAK = re.compile(r"[,;:](?! \d{4})\s+|\s(?:and|while|whereas|but|compared (?:to|with))\s")
_CLAUSE_TERMS = 6


def answer_form(question: str) -> Form:
    """Say whether a question wants a few words, a yes or no, or an account of its subject."""
    if _BRIEFING.fullmatch(question):
        return "briefing"
    is_polar = re.match(_AUXILIARY, question, re.IGNORECASE) and " or " not in question
    return "yes_no" if is_polar and detect_language(question) == "en" else "span"


def subject_of(question: str) -> str:
    """Return what a request for a briefing is about, and any other question as it is."""
    found = _BRIEFING.fullmatch(question)
    return found["subject"] if found else question


def attribute_of(question: str) -> str | None:
    """Return what a question such as "What is Acme's debt?" asks for, without whose it is."""
    found = _ATTRIBUTE.fullmatch(question)
    return found["attribute"] if found else None


def work_of(question: str) -> str | None:
    """Return the work whose author a question asks for."""
    found = _AUTHOR.fullmatch(question)
    return found["work"] if found else None


def narrowing_words(question: str, text: str, *parts: Part) -> set[tuple[str, ...]]:
    """Return the terms by which a text narrows a noun of the question, as in "export sales"."""
    asked = set(terms(question))
    return {
        word.terms
        for word, head in pairwise(tag(text))
        if word.part in parts
        and word.text.lower() != "total"
        and head.part == "noun"
        and asked & {*head.terms}
        and not asked & {*word.terms}
    }


def as_claim(question: str) -> str:
    """Return a yes-or-no question as the claim that a yes would make."""
    auxiliary, _, rest = question.rstrip("?").partition(" ")
    words = tag(rest)
    # The subject ends at its last noun, or at a pronoun.
    predicate = next(
        (
            word.start
            for before, word in pairwise(words)
            if before.part == "pronoun"
            or (
                before.part in ("name", "noun")
                and word.part not in ("name", "noun", "possessive")
                and word.text != "of"
            )
        ),
        words[-1].start if words else 0,
    )
    claim = f"{rest[:predicate]}{auxiliary.lower()} {rest[predicate:]}."
    return claim[0].upper() + claim[1:]


def with_answer(question: str, answer: str) -> str | None:
    """Return "Who built it?" as "ANSWER built it.", and None if no subject is asked for."""
    found = re.fullmatch(rf"who (?!{_AUXILIARY})(.+?)\??", question, re.IGNORECASE)
    return f"{answer} {found[1]}." if found else None


def with_name(question: str, name: str) -> str | None:
    """Return a question with the name in place of its first pronoun, or None if it has none."""
    named, count = _PRONOUN.subn(lambda found: name + ("’s" if found[1] else ""), question, 1)
    return named if count else None


def is_about_the_present(question: str) -> bool:
    """Say whether an English question is in the present tense, so that its answer may change."""
    is_past = re.search(r"\b(?:did|was|were|had|\w+ed)\b|\d{4}", question, re.IGNORECASE)
    asks_now = re.search(r"\b(?:is|are|do|does|has|have|how many)\b", question, re.IGNORECASE)
    return bool(asks_now and not is_past)


def is_long(question: str) -> bool:
    """Say whether a question is too long for one sentence of a source to answer it."""
    return len(question.split()) >= _LONG


def is_compound(question: str) -> bool:
    """Say whether a question may take several sources: it describes or compares its subjects."""
    return len(question.split()) >= _COMPOUND or bool(
        for_each_name(question) or _RELATIVE.search(question)
    )


def for_each_name(question: str) -> list[str]:
    """Return a question on "A and B" or "A or B" once for A and once for B, and else nothing."""
    for first, second in pairwise(find_names(question)):
        if re.fullmatch(r",? (?:and|or) (?:[Tt]he )?", question[first.end : second.start]):
            return [
                question[: first.end] + question[second.end :],
                question[: first.start] + question[second.start :],
            ]
    return []


def same_question(a: str, b: str) -> bool:
    """Say whether two questions have the same terms in order, and ask for the same of them."""
    asks = [re.findall(rf"\b{_ASKS}", text.casefold()) for text in (a, b)]
    alike = terms(a) == terms(b) and is_negated(a) == is_negated(b)
    return alike and (asks[0] == asks[1] or not all(asks))


def parts_of(question: str) -> list[str]:
    """Return the questions that a question is made of, each with its subject spelled out."""
    if listed := _LIST.fullmatch(question):
        items = re.split(r",? and |, ", listed["items"])
        return [f"{listed['before']}{item}{listed['after']}?" for item in items]
    pieces = [piece.strip(" ,;?¿？") for piece in _NEXT_QUESTION.split(question)]
    pieces = [piece for piece in pieces if piece]
    if len(pieces) < 2 or any(map(is_long, pieces)) or not terms(pieces[0]):
        return [question]
    mark = "？" if "？" in question else "?"
    parts = [pieces[0], *(_completed(piece, pieces[0]) for piece in pieces[1:])]
    return list(dict.fromkeys(f"{part[0].upper()}{part[1:]}{mark}" for part in parts))


def clauses_of(question: str) -> list[str]:
    """Cut a long question into stretches that each have enough terms to be searched for."""
    clauses: list[str] = []
    start = 0
    for found in _LIST_BREAK.finditer(question) if is_long(question) else ():
        clause, rest = question[start : found.start()], question[found.end() :]
        if min(len(terms(clause, "en")), len(terms(rest, "en"))) >= _CLAUSE_TERMS:
            clauses.append(clause)
            start = found.end()
    return [*clauses, question[start:].rstrip("?")] if clauses else []


def _completed(part: str, first: str) -> str:
    """Give a later part the subject of the first, which it has as a pronoun or not at all."""
    subject = _main_noun_phrase(first)
    if not subject or find_names(part) or subject in part:
        return part
    if named := with_name(part, subject):
        return named
    if not terms(part, detect_language(first)):  # "Who built the dam, and when?"
        return f"{part} ({first[0].lower()}{first[1:]})"
    return f"{part} ({subject.removeprefix('the ')})"


def _main_noun_phrase(question: str) -> str:
    """Return a question's first name, or else its first definite noun, with article and noun."""
    words = list(tag(question))
    if re.search(r"\b(?:did|does|do|will)\b", question) and words[-1].part != "name":
        words.pop()  # In "What did the bridge cost", the last word is the verb.
    names = [name.start for name in find_names(question)]
    heads = [n for n, word in enumerate(words) if word.start in names]
    heads += [n + 1 for n, word in enumerate(words[:-1]) if word.text == "the"]
    if not heads:
        return ""
    first = last = heads[0]
    while last + 1 < len(words) and words[last + 1].part in ("name", "noun"):
        last += 1
    first -= first > 0 and words[first - 1].text == "the"
    return question[words[first].start : words[last].end]
