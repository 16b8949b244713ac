"""Keeps of a statement that a model has picked what its page bears out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from ....ontology.layout import Span
from ....ontology.structure import Structure
from ....ontology.text import one_line
from ....ontology.values import PartialDate, Standing
from ....store.tables.stored import labels_above
from ....store.views.records import Quote, StatementView
from ...documents.page import Page
from ...documents.passages import Passage
from ...guards.faults import fault
from ...middleware.log import logger
from ...text.context import with_context
from ...text.names import find_names, full_name, same_name
from ...text.quantities import read_value
from ..records import Extract
from .replies import AnyCase, AtMost, Numbers, OptionalText, Reply, Text, weight

_MOST_SENTENCES = 4
_MOST_ENTITIES = 6


class Picked(Reply):
    """A statement, with the numbers of the sentences that make it."""

    sentences: Annotated[Numbers, AtMost(_MOST_SENTENCES)] = []
    queries: Annotated[Numbers, AtMost(4)] = []
    text: Text = ""
    relevance: int = 2
    speaker: OptionalText = None
    entities: Annotated[list[Text], AtMost(_MOST_ENTITIES)] = []
    subject: OptionalText = None
    attribute: OptionalText = None
    value: OptionalText = None
    scope: OptionalText = None
    time: OptionalText = None
    standing: Annotated[Standing | None, AnyCase] = None
    negated: bool = False


def grounded(picked: Picked, sentences: Sequence[Passage], question: str) -> Extract:
    """Keep what the page bears out. Where the model's wording fails, the quote stands for it."""
    page = sentences[0].page
    cells = [one for one in sentences if one.cell]
    prose = (with_context(page.text, one.start, one.end) for one in sentences if not one.cell)
    spans = tuple(sorted({*_joined(page.text, prose), *(s for one in cells for s in one.spans)}))
    quoted = one_line(StatementView(id="", text="", quotes=_quotes(page, spans)).quoted)
    # Code has read a cell's value, with its unit and sign.
    typed = cells[0].value if len(sentences) == 1 and cells else None
    value = picked.value if picked.value and picked.value in quoted else None
    names = (_on_page(name, page, quoted) for name in picked.entities)
    found = Extract(
        page=page,
        spans=spans,
        text=picked.text,
        structure=typed or _structure(picked, quoted, page),
        speaker=_on_page(picked.speaker, page, quoted),
        entities=tuple(dict.fromkeys(filter(None, names))),
        relevance=weight(picked.relevance),
        answer=typed.value_text if typed else value,
    )
    if why := fault(found.text, [_view(found)], question=question) if found.text else "it is empty":
        logger.debug("A quote stands in for %r, as %s", found.text, why)
        return replace(found, text=quoted)
    return found


def _joined(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """Make one quote of sentences that overlap or follow each other."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)


def _holds(text: str, words: str) -> bool:
    return words.casefold() in one_line(text).casefold()


def _on_page(name: str | None, page: Page, quoted: str) -> str | None:
    """Return the fullest form that the page has of a name, if it has the name at all."""
    if not name:
        return None
    if _holds(f"{page.title or ''}\n{page.publisher or ''}\n{page.text}", name):
        return full_name(name, page.text)
    # A model may complete a name from memory, where the quote has only its last part.
    forms = (other.text for other in find_names(quoted) if same_name(name, other.text))
    return max(forms, key=len, default=None)


def _structure(picked: Picked, quoted: str, page: Page) -> Structure:
    value = picked.value
    return replace(
        read_value(value) if value and _holds(quoted, value) else Structure(),
        subject=picked.subject,
        attribute=picked.attribute,
        scope=picked.scope,
        time=_time(picked.time, page),
        standing=picked.standing,
        negated=picked.negated,
    )


def _time(text: str | None, page: Page) -> PartialDate | None:
    """Keep a time whose year the page names, or could mean by "last year" or "next May"."""
    time = PartialDate.parse(text)
    if time is None or time[:4] in page.text:
        return time
    near = page.published and abs(int(page.published[:4]) - int(time[:4])) <= 1
    return time if near else None


def _quotes(page: Page, spans: Iterable[Span]) -> tuple[Quote, ...]:
    cells = {span: Passage(page, *span).cell for span in spans}
    return tuple(
        Quote(
            id="",
            text=page.text[start:end],
            start=start,
            end=end,
            cell=cell.statement if cell else None,
            headers=cell.sources if cell else (),
            under=labels_above(page.text, page.layout, start),
            url=page.url,
            title=page.title,
            publisher=page.publisher,
            published=page.published,
        )
        for (start, end), cell in cells.items()
    )


def _view(found: Extract) -> StatementView:
    return StatementView(
        id="",
        text="",
        quotes=_quotes(found.page, found.spans),
        structure=found.structure,
        speaker=found.speaker,
        entities=found.entities,
    )
