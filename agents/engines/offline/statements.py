"""Makes a statement of a passage, in the passage's own words."""

from dataclasses import replace

from ....ontology.structure import Structure
from ....ontology.text import one_line
from ...documents.passages import Passage
from ...text.context import with_context
from ...text.dates import only_date
from ...text.names import find_names, full_name
from ...text.quantities import read_value, read_values
from ...text.speakers import read_speaker, read_standing
from ...text.wording import is_negated
from ..records import Extract

_MOST_ENTITIES = 6


def widened(passage: Passage) -> Passage:
    """Return a sentence with the neighbours that it needs to be understood."""
    if passage.cell:
        return passage
    start, end = with_context(passage.page.text, passage.start, passage.end)
    return replace(passage, start=start, end=end)


def statement_of(passage: Passage, relevance: float, answer: str | None = None) -> Extract:
    """Return a passage as a statement. Its value is its answer, or else its only figure or date."""
    quote = widened(passage)
    text, page = one_line(quote.text), quote.page
    names = find_names(text)[:_MOST_ENTITIES]
    return Extract(
        page=page,
        spans=quote.spans,
        text=text,
        structure=quote.value or _structure(text, answer),
        speaker=None if quote.cell else read_speaker(page.text, quote.start, quote.end),
        entities=tuple(full_name(name.text, page.text) for name in names),
        relevance=relevance,
        answer=answer,
    )


def _structure(text: str, answer: str | None) -> Structure:
    values = read_values(text)
    value = read_value(answer) if answer else values[0].value if len(values) == 1 else Structure()
    return replace(
        value,
        time=only_date(text),
        standing=read_standing(text),
        negated=value.value is None and is_negated(text),
    )
