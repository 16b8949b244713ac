"""What code does for a timeline that a model writes as a table of dates and events."""

from collections.abc import Sequence
from dataclasses import replace

from ..engines.records import DraftSentence
from ..text.dates import read_dates


def with_shared_citations(drafts: Sequence[DraftSentence]) -> list[DraftSentence]:
    """Have both cells of a row cite the same, since an event is checked together with its date."""
    return [
        replace(one, statements=tuple(s for d in drafts if d.row == one.row for s in d.statements))
        if one.row
        else one
        for one in drafts
    ]


def in_time_order(sentences: Sequence[DraftSentence]) -> list[DraftSentence]:
    """Sort the rows, and give a plain date in ISO form. A row that has lost a cell goes."""
    rows: dict[int, list[DraftSentence]] = {}
    for one in sentences:
        if one.row:
            rows.setdefault(one.row, []).append(one)
    dated: list[tuple[str, list[DraftSentence]]] = []
    for first, *rest in rows.values():
        if first.column == 0 and rest:
            date = next((one for one in read_dates(first.text) if one.iso), None)
            if date and date.iso and (date.start, date.end) == (0, len(first.text)):
                first = replace(first, text=date.iso)
            dated.append((date and date.iso or "9999", [first, *rest]))
    dated.sort(key=lambda row: row[0])
    body = [replace(one, row=n) for n, (_, row) in enumerate(dated, 1) for one in row]
    return [*(one for one in sentences if one.row is None or body and one.row == 0), *body]
