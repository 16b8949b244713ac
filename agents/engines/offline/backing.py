"""Which of a claim's words, figures and names the quotes give, and whether they do so together."""

import re
from collections.abc import Sequence
from itertools import groupby

from ....ontology.structure import Structure
from ....store.views.records import StatementView
from ...guards.details import missing_dates, missing_names, stray_figures
from ...text.agreement import agree, is_measure
from ...text.language import detect_language
from ...text.negation import Clause, clauses
from ...text.quantities import read_value, read_values
from ...text.synonyms import synonyms
from ...text.tagging import tag
from ...text.terms import terms

ENOUGH = 0.68
_LONGEST_GAP = 2
_BESIDE_VERB = 0.5
_LEFT_OPEN = re.compile(r"\bwhether\b[^.;]*")


def held_terms(wanted: set[str], quoted: str, language: str) -> set[str]:
    """Return the claim's terms that a quote asserts, in that form or as a synonym."""
    own = set(terms(_LEFT_OPEN.sub("", quoted), language))
    return {term for term in wanted if term in own or synonyms(term) & own}


def _gives(quoted: Structure, claimed: Structure) -> bool:
    """Whether a quoted value bears one out. "Up to 50" agrees with 30, but does not say it."""
    return agree(quoted, claimed) and quoted.bound in (None, "about", claimed.bound)


def converted_terms(text: str, quoted: str) -> set[str]:
    """Return the terms of the claim's measures that a quote gives, in whatever unit."""
    given = [mention.value for mention in read_values(quoted)]
    return {
        term
        for mention in read_values(text)
        if is_measure(mention.value.unit) and any(_gives(other, mention.value) for other in given)
        for term in terms(text[mention.start : mention.end], detect_language(text))
    }


def lacking_particulars(text: str, statements: Sequence[StatementView]) -> list[str]:
    """Return the claim's dates, figures and names that the statements do not give."""
    quotes = [quote for statement in statements for quote in statement.quotes]
    known = [
        part for quote in quotes for part in (quote.text, quote.title, quote.publisher) if part
    ]
    given = [mention.value for source in known for mention in read_values(source)]
    amounts = [mention.value for mention in read_values(text)]
    figures = [
        figure
        for figure in stray_figures(text, known)
        for value in [
            next((a for a in amounts if figure in (a.value_text or "")), read_value(figure))
        ]
        if not any(_gives(other, value) for other in given)
    ]
    speakers = [statement.speaker for statement in statements if statement.speaker]
    published = [quote.published for quote in quotes if quote.published]
    return [
        *missing_dates(text, known, published),
        *figures,
        *missing_names(text, known + speakers, detect_language(text)),
    ]


def gaps(text: str, covered: set[str]) -> list[str]:
    """Return the stretches of several words of which no quote has any."""
    content = [word for word in tag(text) if word.terms]
    runs = groupby(content, lambda word: covered.isdisjoint(word.terms))
    stretches = [list(run) for missing, run in runs if missing]
    return [text[run[0].start : run[-1].end] for run in stretches if len(run) > _LONGEST_GAP]


def pieced_together(text: str, statements: Sequence[StatementView]) -> str | None:
    """Return a clause whose words are found only by mixing sources.

    One source may spread a fact over its sentences. Among several, any word turns up somewhere.
    """
    documents: dict[str, list[StatementView]] = {}
    for statement in statements:
        documents.setdefault(statement.quotes[0].document, []).append(statement)
    for clause in clauses(text) if len(documents) > 1 else ():
        if len(clause.terms) > 2 and not any(
            _tells(clause, own, statements) for own in documents.values()
        ):
            return clause.text
    return None


def _tells(clause: Clause, own: Sequence[StatementView], every: Sequence[StatementView]) -> bool:
    """Whether one source has a clause's words and particulars, and its verb among them."""
    wanted, language = set(clause.terms), detect_language(clause.text)
    verbs = {term for word in tag(clause.text) if word.part == "verb" for term in word.terms}
    # A verb that no quote has is likelier the writer's own word than a twist.
    verbs = held_terms(verbs, " ".join(one.quoted for one in every), language)
    held = [
        held_terms(wanted, f"{s.quoted} {s.speaker or ''}", language)
        | converted_terms(clause.text, s.quoted)
        for s in own
    ]
    titled = held_terms(wanted, own[0].quotes[0].title or "", language)
    acting = [each for each in held if not verbs or verbs & each]
    return (
        any(len(each) >= _BESIDE_VERB * len(wanted) for each in acting)
        and len(titled.union(*held)) >= ENOUGH * len(wanted)
        and not lacking_particulars(clause.text, own)
    )
