"""Keeps an answer's note on its newest evidence true when a source's date is corrected."""

from ...ontology.records import Evidence, ReportSection, Sentence, UserRequest
from ...store import GraphManager, Line
from ...store.phrases import Phrasebook
from ...store.views.statements import quote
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
            texts = [note if _is_note(one, say) else one.text for one in sentences]
            if texts != [one.text for one in sentences]:
                lines = [_line(graph, *pair) for pair in zip(sentences, texts, strict=True)]
                _revise(graph, section, lines)


def _is_note(sentence: Sentence, say: Phrasebook) -> bool:
    start, end = say("newest", date="\0").split("\0")
    is_dated = sentence.text.startswith(start) and sentence.text.endswith(end)
    return not sentence.uses and (is_dated or sentence.text == say("undated"))


def _line(graph: GraphManager, one: Sentence, text: str) -> Line:
    return Line(
        text,
        one.uses,
        one.kind,
        one.style,
        one.block,
        one.row,
        one.column,
        one.checked_by,
        one.highlight,
        graph.workings(one),
    )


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
