"""A person's corrections of a source's details and of a claim's verdict, and undo for all edits."""

from collections.abc import Mapping, Sequence

from ...ontology.errors import UsageError
from ...ontology.records import Check, Edit, Evidence, Sentence, Source
from ...ontology.text import one_line
from ...ontology.values import ClaimVerdict, PartialDate
from ...store import GraphManager
from ...store.graph.edits import Step
from ..text.urls import canonical_url
from .report_editor import checked_text

SOURCE_FIELDS = {
    "title": "Title",
    "authors": "Authors",
    "publisher": "Publisher",
    "published": "Date",
    "public_url": "URL",
    "doi": "DOI",
}


def correct_source(graph: GraphManager, source: str, values: Mapping[str, str]) -> bool:
    """Set some of SOURCE_FIELDS, where an empty value clears one. Returns whether any changed."""
    with graph.transaction():
        stored = graph.require(source, Source)
        edits = [
            Edit(id="", kind="correct", about=source, field=field, text=value, previous=previous)
            for field, typed in values.items()
            if (value := _valid(field, one_line(typed))) != (previous := getattr(stored, field))
        ]
        _apply(graph, edits, [*graph.edits(), *edits], undo=False)
        graph.append_edits(edits)
    _renew_report(graph)
    return bool(edits)


def override_verdict(
    graph: GraphManager, claim: str, verdict: ClaimVerdict | None, note: str | None = None
) -> None:
    """Give a draft's claim the person's verdict, or with None, the Verifier's again."""
    grounds = checked_text(note, "note") if note and note.strip() else None
    graph.append_edits([Edit(id="", kind="verdict", about=claim, verdict=verdict, note=grounds)])
    _renew_report(graph)


def revert(graph: GraphManager, *, redo: bool = False) -> Step:
    """Undo the last step of edits, or redo the last that was undone. Returns its edits."""
    with graph.transaction():
        if not (step := graph.revert_step(redo=redo)):
            raise UsageError(f"There is no edit to {'redo' if redo else 'undo'}.")
        earlier = [edit for edit in graph.edits() if edit not in step]
        _apply(graph, step, [*earlier, *step] if redo else earlier, undo=not redo)
    if step[0].kind in ("correct", "verdict"):
        _renew_report(graph)
    return step


def _apply(
    graph: GraphManager, step: Sequence[Edit], in_force: Sequence[Edit], *, undo: bool
) -> None:
    """Write a step's values into their source, and have the sentences that cite it rechecked."""
    for edit in step:
        source = graph.get_node(edit.about or "", Source) if edit.kind == "correct" else None
        if not source or edit.field not in SOURCE_FIELDS:
            continue
        fields = {one.field for one in in_force if one.about == source.id and one.field}
        value = edit.previous if undo else edit.text
        graph.update_node(source.id, corrected=tuple(sorted(fields)), **{edit.field: value})
        for check in graph.search_nodes(Check):
            quotes = (
                graph.get_node(one, Evidence) for one in graph.require(check.about, Sentence).uses
            )
            if any(one and one.document in source.has_document for one in quotes):
                graph.update_node(check.id, outdated=True)


def _valid(field: str, value: str) -> str | None:
    if not value:
        return None
    if field == "published" and PartialDate.parse(value) != value:
        raise UsageError(f"“{value[:40]}” is not a date. Write 2024, 2024-05 or 2024-05-02.")
    if field == "public_url":
        is_web = value.lower().startswith(("http://", "https://")) and " " not in value
        if not (is_web and canonical_url(value)):
            raise UsageError(f"“{value[:80]}” is not a web address. Start it with https://.")
    if field == "doi":
        start = value.find("10.")
        if start < 0 or "/" not in value[start:] or " " in value[start:]:
            raise UsageError(f"“{value[:80]}” is not a DOI, which looks like 10.1000/182.")
        value = value[start:]
    return checked_text(value, SOURCE_FIELDS[field].lower())


def _renew_report(graph: GraphManager) -> None:
    from ..reporter.revising import revise

    revise(graph)
