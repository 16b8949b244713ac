"""Writes a report that has an outline: the findings, then what rests on them, then the summary."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ...ontology.records import OutlineSection, UserRequest
from ...store.views.outline import outline_views
from ...store.views.records import StatementView
from ...store.views.statements import statement_view, statement_views, unusable
from ..context import Context
from ..engines.records import Assignment, Premise
from ..guards.faults import label_fault
from ..inquiry import known_texts, read_inquiry, statements_in
from ..together import together
from .lines import closing_lines, written_lines
from .material import Material
from .outlining import SECTIONS
from .parts import Part, joined, premises, read_parts, stored_lines
from .revising import disclose, rulings_on
from .wording import wording

_FROM_QUOTES = ("findings", "timeline")
_SHORTEST_SUMMARY, _LONGEST_SUMMARY = 80, 320  # Words.


async def write_long_report(context: Context, request: UserRequest) -> None:
    """Write the parts that are missing, have new statements or depend on a ruling."""
    await _LongReport(context, request).write()


class _LongReport:
    def __init__(self, context: Context, request: UserRequest) -> None:
        graph = context.graph
        self._context, self._request, self._say = context, request, wording(request)
        self._inquiry = read_inquiry(graph, request.id)
        self._known, self._set_aside = statements_in(self._inquiry), unusable(graph)
        self._first = request.position * SECTIONS
        outline = outline_views(graph, request.id)
        self._material = Material(self._inquiry, outline)
        self._parts = read_parts(graph, [view.section for view in outline], self._first)
        tenth = sum(one.section.length for one in self._parts) // 10
        words = min(max(tenth, _SHORTEST_SUMMARY), _LONGEST_SUMMARY)
        top = OutlineSection(
            id="", request=request.id, title=self._say("summary"), position=0, length=words
        )
        stored = next((one for one in graph.sections() if one.position == self._first), None)
        lines = [line for line in stored_lines(graph, stored) if line.uses]
        self._summary = Part(top, top, stored, lines)

    async def write(self) -> None:
        own = [part for part in self._parts if part.section.length]
        findings = [part for part in own if part.section.kind in _FROM_QUOTES]
        later = [part for part in own if part.section.kind not in _FROM_QUOTES]
        before = {one for part in findings for one in part.uses}
        await together(map(self._from_quotes, findings))
        # What rests on the findings changes when they gain evidence, or when its own is lost.
        told = {one for part in findings if part.is_new for one in part.uses} - before
        prose = [part for part in findings if part.section.kind == "findings"]
        given = premises(prose) or premises(findings)
        if not findings:
            await together(map(self._from_quotes, later))
        await together(self._from_premises(part, given, told) for part in later if findings)
        analyses = [part for part in later if part.section.kind == "analysis" or not findings]
        await self._from_premises(self._summary, (*premises(analyses), *given), told)
        self._store()

    async def _from_quotes(self, part: Part) -> None:
        statements = self._material.of(part.section)
        part.offered = tuple(one.id for one in statements)
        has_new = not set(part.offered).issubset(self._request.considered)
        if not (self._is_stale(part, part.offered) or has_new):
            return
        is_findings = part.section.kind == "findings"
        others = [s.id for s in statements if not self._material.is_home(s, part.section)]
        # A pinned passage must be told, but once is enough.
        statements = [
            replace(one, pinned=one.pinned and is_findings and one.id not in others)
            for one in statements
        ]
        task = self._task(part, statements)
        await self._write(part, replace(task, told_elsewhere=tuple(others if is_findings else ())))

    async def _from_premises(self, part: Part, given: Sequence[Premise], new: set[str]) -> None:
        part.offered = tuple(dict.fromkeys(one for each in given for one in each.statements))
        statements = [replace(self._view(one), pinned=False) for one in part.offered]
        pinned: list[StatementView] = []
        if part is self._summary:  # It tells the pinned passages that no other part does.
            told = {one for each in self._parts for one in each.uses}
            pinned = [s for s in self._known.values() if s.pinned and s.id not in told]
        is_behind = any(one.id not in part.uses for one in pinned)
        if new or is_behind or self._is_stale(part, part.offered):
            task = self._task(part, [*statements, *pinned])
            await self._write(part, replace(task, premises=tuple(given)))

    def _is_stale(self, part: Part, offered: Sequence[str]) -> bool:
        """Say whether it is unwritten, cites what is set aside, or may have back what was."""
        if part.stored is None:
            return True
        restored = set(part.stored.omits) - self._set_aside
        return bool(part.uses & self._set_aside or restored.intersection(offered))

    def _task(self, part: Part, statements: Sequence[StatementView]) -> Assignment:
        section = part.section
        lines = (line for one in self._parts if one is not part for line in one.lines)
        return Assignment(
            brief=self._inquiry.brief,
            title=section.title if section == part.top else f"{part.top.title}: {section.title}",
            statements=tuple(statements),
            opening=part is self._summary,
            conflicts=self._inquiry.conflicts_of(statements),
            elsewhere=tuple(one.section.title for one in self._parts if one is not part),
            kind=section.kind,
            purpose=section.purpose,
            length=section.length,
            workings=tuple(dict.fromkeys(one for line in lines for one in line.workings)),
        )

    async def _write(self, part: Part, task: Assignment) -> None:
        lines = await written_lines(self._context, self._request, task) if task.statements else []
        # Loose quotes make no table or argument, and the findings have them already.
        is_prose = task.kind == "findings" or any(line.style != "quote" for line in lines)
        part.lines, part.is_new = lines if is_prose else [], True

    def _view(self, statement: str) -> StatementView:
        return self._known.get(statement) or statement_view(self._context.graph, statement)

    def _store(self) -> None:
        graph = self._context.graph
        with graph.transaction():
            groups = [list(group) for _, group in groupby(self._parts, lambda part: part.top.id)]
            changed = [
                group
                for group in (*groups, [self._summary])
                if any(part.is_new for part in group)
                or (group[0].stored and not self._set_aside.issuperset(group[0].stored.omits))
            ]
            if changed:
                self._check_titles()
                disclose(graph, [self._store_section(group) for group in changed])
            graph.update_node(self._request.id, considered=tuple(self._known))

    def _check_titles(self) -> None:
        """Replace each title of the planner's that has a name or figure which no source has."""
        request = self._request
        known = [request.question, *known_texts(self._known.values())]
        known += [one.text for one in self._inquiry.queries if one.origin == "user"]
        known += [name for one in self._known.values() for name in one.entities]
        for part in () if request.fixed_outline else self._parts:
            if not part.stored and label_fault(part.section.title, known):
                renamed = replace(part.section, title=self._say("findings"))
                self._context.graph.update_node(renamed.id, title=renamed.title)
                for each in self._parts:
                    each.top = renamed if each.top.id == renamed.id else each.top
                part.section = renamed

    def _store_section(self, group: Sequence[Part]) -> str:
        graph, top, stored = self._context.graph, group[0].top, group[0].stored
        lines, offered = joined(group), [one for part in group for one in part.offered]
        omits = self._set_aside.intersection([*stored.uses, *stored.omits] if stored else ())
        if not stored:
            needs = {one for part in group for one in part.section.needs}
            lost = statement_views(graph, self._set_aside)
            omits = frozenset(s.id for s in lost if needs & {*s.queries} or not top.position)
        is_summary = group[0] is self._summary
        if is_summary:
            statements = list(self._known.values())
            # Its note on the newest evidence is about the whole report.
            told = [line for part in self._parts for line in part.lines] if lines else []
            lines += closing_lines(
                graph, self._request, told + lines, statements, self._scope(), has_lost=bool(omits)
            )
        new = set(offered).difference(self._request.considered)
        return graph.create_report_section(
            top.title,
            self._first + top.position,
            lines,
            role="answer" if is_summary else "findings",
            request=self._request.id,
            answers=[one for part in group for one in part.section.needs],
            covers=sorted({*stored.covers, *new} if stored else {*offered}),
            omits=sorted(omits),
            written_under=rulings_on(graph, [*offered, *omits]),
            incomplete=is_summary and not any(line.uses for line in lines),
        )

    def _scope(self) -> list[str]:
        """Return the note on what the report rests on."""
        graph = self._context.graph
        read = {row["url"] for row in graph.select("documents-read", request=[self._request.id])}
        cited = {q.url for part in self._parts for one in part.uses for q in self._view(one).quotes}
        return [self._say("scope", read=len(read | cited), cited=len(cited))]
