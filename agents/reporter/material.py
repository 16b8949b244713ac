"""Gives each section of an outline the statements to write from. Any may have any of them."""

from collections.abc import Iterable, Sequence

from ...ontology.records import OutlineSection
from ...store.views.outline import OutlineView
from ...store.views.records import StatementView
from ..engines.records import Inquiry, QueryView
from ..text.relative_dates import resolve_dates
from ..turns import interleave

_WORDS_PER_STATEMENT = 11
_LEAST = 14
_EVENTS_PER_WORD = 0.2
_DATED = 0.35  # What a date adds to a statement's relevance for a timeline.


class Material:
    """The usable statements of a request, by the sections of its outline."""

    def __init__(self, inquiry: Inquiry, outline: Sequence[OutlineView]) -> None:
        self._queries = inquiry.queries
        self._own = {view.section.id: self._for_needs(view) for view in outline}
        findings = (view.section for view in reversed(outline) if view.section.kind == "findings")
        fits = [(one, section.id) for section in findings for one in self._own[section.id]]
        # Each statement is told in the section that it fits best, and of equals in the first.
        fits.sort(key=lambda pair: pair[0].relevance)
        self._home = {one.id: section for one, section in fits}

    def of(self, section: OutlineSection) -> list[StatementView]:
        """Return as many statements as the section has room for, the best first."""
        room = max(_LEAST, section.length // _WORDS_PER_STATEMENT)
        own = self._own[section.id]
        if section.kind == "timeline":
            events = _once([*own, *_in_turns(self._queries)])
            events.sort(key=lambda one: -one.relevance - _DATED * _is_dated(one))
            return events[: max(room, int(section.length * _EVENTS_PER_WORD))]
        if section.kind != "findings" or not section.needs:
            own = _once([*own, *_in_turns(self._queries)])
        # Its own come before those that another section tells, unless these are key facts.
        return sorted(
            own,
            key=lambda s: (not s.pinned, -round(s.relevance, 1) - 0.2 * self.is_home(s, section)),
        )[:room]

    def is_home(self, statement: StatementView, section: OutlineSection) -> bool:
        """Say whether this is the section that tells a statement."""
        return self._home.get(statement.id, section.id) == section.id

    def _for_needs(self, view: OutlineView) -> list[StatementView]:
        """Return what was found for its needs and their follow-ups, unless it answers none."""
        ids = {need.id for need in view.needs}
        for query in self._queries:
            if query.parent in ids:
                ids.add(query.id)
        found = _in_turns(query for query in self._queries if query.id in ids)
        return [one for one in found if one.pinned or view.coverage != 0]


def _in_turns(queries: Iterable[QueryView]) -> list[StatementView]:
    return _once(interleave(query.statements for query in queries))


def _once(statements: Iterable[StatementView]) -> list[StatementView]:
    """Keep each statement at its first place, with its best relevance."""
    kept: dict[str, StatementView] = {}
    for one in statements:
        if one.id not in kept or one.relevance > kept[one.id].relevance:
            kept[one.id] = one
    return list(kept.values())


def _is_dated(statement: StatementView) -> bool:
    quotes = statement.quotes
    return bool(statement.structure.time) or any(resolve_dates(q.text, q.published) for q in quotes)
