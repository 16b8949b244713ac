"""A pptx file, slide by slide: its text, tables, the data of its charts, and its notes."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from pptx import Presentation

from ..parts import Content, Part, Rows, Start, Text, words_of
from ..stopping import checkpoint
from ..tables import spread
from ..typography import raised, tidy
from .archives import office_metadata, open_archive, tag_of
from .number_formats import shown

_FOOTER_PLACEHOLDERS = ("SLIDE_NUMBER", "FOOTER", "DATE")


def read_pptx(data: bytes) -> Content:
    """Read each slide from its title down."""
    with open_archive(data) as archive:
        about = office_metadata(archive)
    parts: list[Part] = []
    for number, slide in enumerate(list[Any](Presentation(BytesIO(data)).slides), 1):
        checkpoint()
        title = slide.shapes.title
        heading = words_of(_paragraphs(title.text_frame)) if title is not None else ""
        parts += [Start(f"slide {number}"), Text(heading, "heading", 1)]
        parts += _shapes(shape for shape in slide.shapes if shape != title)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            parts += [text._replace(kind="note") for text in _paragraphs(notes)]
    return Content(parts, about)


def _shapes(shapes: Iterable[Any]) -> Iterator[Part]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if shape.is_placeholder and shape.placeholder_format.type.name in _FOOTER_PLACEHOLDERS:
            continue
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes)
        elif shape.has_text_frame:
            yield from _paragraphs(shape.text_frame)
        elif getattr(shape, "has_table", False):
            cells = (
                [
                    (words_of(_paragraphs(cell.text_frame)), cell.span_height, cell.span_width)
                    for cell in row.cells
                    if not cell.is_spanned
                ]
                for row in shape.table.rows
            )
            yield Rows(spread(cells), int(shape.table.first_row))
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)


def _paragraphs(frame: Any) -> Iterator[Text]:
    for paragraph in frame.paragraphs:
        pieces: list[str] = []
        for run in paragraph._p.content_children:
            style = next((one.attrib for one in run if tag_of(one) == "rPr"), dict[str, str]())
            if style.get("strike", "noStrike") == "noStrike":
                is_raised = style.get("baseline", "0")[0] not in "0-"
                pieces.append(raised(run.text) if is_raised else run.text)
        yield Text(tidy("".join(pieces)))


def _chart(chart: Any) -> Iterator[Part]:
    if chart.has_title:
        yield Text(words_of(_paragraphs(chart.chart_title.text_frame)), "caption")
    for plot in chart.plots:
        columns = [["", *(tidy(" ".join(label)) for label in plot.categories.flattened_labels)]]
        for series in plot.series:
            code = "".join(series._element.xpath("./c:val//c:formatCode/text()"))
            columns.append([tidy(series.name), *(shown(value, code) for value in series.values)])
        yield Rows(list(zip(*columns, strict=False)), 1)
