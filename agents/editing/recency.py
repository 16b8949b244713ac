"""Keeps an answer's note on its newest evidence true when a source's date is corrected."""

from dataclasses import replace

from ...ontology.records import Evidence, ReportSection, UserRequest
from ...store import GraphManager, Line
from ...store.phrases import Phrasebook
from ...store.views.statements import quote
from ..reporter.parts import stored_lines
from ..reporter.wording import wording


def renew_recency(graph: GraphManager) -> None:
    """Revise each answer whose note gives another date than its sources now do."""
    with graph.transaction():
        for section in graph.sections():
            if section.role != "answer" or not section.request:
                continue
            say = wording(graph.require(section.request, UserRequest))
            sentences = graph.sentences(section)
            cited = {u for one in sentences for u in one.uses if graph.get_node(u, Evidence)}
            dates = [date for one in cited if (date := quote(graph, one).published)]
            note = say("newest", date=max(dates)) if dates else say("undated")
            # A stored line leaves out its quotes, which a mere change of date has to keep.
            pairs = zip(stored_lines(graph, section), sentences, strict=True)
            stored = [replace(line, uses=one.uses) for line, one in pairs]
            lines = [replace(one, text=note) if _is_note(one, say) else one for one in stored]
            if lines != stored:
                _revise(graph, section, lines)


def _is_note(line: Line, say: Phrasebook) -> bool:
    start, end = say("newest", date="\0").split("\0")
    is_dated = line.text.startswith(start) and line.text.endswith(end)
    return not line.uses and (is_dated or line.text == say("undated"))


def _revise(graph: GraphManager, section: ReportSection, lines: list[Line]) -> None:
    graph.create_report_section(
        section.title,
        section.position,
        lines,
        role=section.role,
        request=section.request,
        answers=section.answers,
        covers=section.covers,
        omits=section.omits,
        written_under=section.written_under,
        incomplete=section.incomplete,
    )
