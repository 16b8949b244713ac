"""A small fictional research, written straight into a store, with every kind of block."""

import io
import re
import zipfile

import docx
import pypdfium2
from lxml import html

from graphresearcher.agents.documents.formats import read_bytes
from graphresearcher.store import Line
from graphresearcher.store.tables.stored import cell_of

COST = "The bridge cost €41 million."
LATE = "It opened two years late."
TOLL = "The toll will stay until 2040."
RIVAL = "We built the bridge for €36 million."
MARKUP = (
    "</script><script>window.ran=1</script><img src=x onerror=window.ran=1> *b* _i_ `c` ~~s~~ "
    "[a](https://evil.example/a) ![i](https://evil.example/i.png) www.evil.example "
    "me@evil.example &amp; a | b \\ <!-- #"
)


def state(graph, url, text, *passages, speaker=None, snippet=False, pages=(), **source):
    """Store a source, and return one statement for each of its passages."""
    document = graph.create_document(
        graph.create_source(url, **source), text, snippet=snippet, page_starts=pages
    )
    spans = [(text.index(one), text.index(one) + len(one)) for one in passages or [text]]
    return [
        graph.create_statement(
            text[start:end], [graph.create_evidence(document, start, end)], speaker=speaker
        )
        for start, end in spans
    ]


def state_cell(graph, markdown, value):
    """Store a source with a table, and return the statement of the cell that holds a value."""
    page = read_bytes(markdown.encode(), "text/markdown", "https://tables.example/")
    document = graph.create_document(graph.create_source(page.url), page.text, layout=page.layout)
    start = page.text.index(value)
    found = cell_of(graph.get_node(document), start, start + len(value))
    quotes = [graph.create_evidence(document, *span) for span in found.spans]
    return graph.create_statement(found.statement, quotes)


def cell(text, row, column, *uses):
    kind = "finding" if uses else "process"
    return Line(text, uses, kind, "cell", block=1, row=row, column=column)


def bridge(graph, language="en"):
    """Fill a graph. Returns the id of its conflict."""
    graph.create_user_request("What did the bridge cost?", language=language)
    cost, late, toll = state(
        graph,
        "https://audit.example/bridge.pdf",
        f"🌉 Findings\n{COST} {LATE}\n{TOLL}",
        *(COST, LATE, TOLL),
        pages=(0, 5),
        title="Audit of the bridge",
        publisher="City Auditor",
        published="2024-05-02",
    )
    [rival] = state(
        graph,
        "https://news.example/a",
        RIVAL,
        speaker="Ada Brandt",
        snippet=True,
        title="Interview",
    )
    sides = [("€41 million", [cost]), ("€36 million", [rival])]
    conflict = graph.create_conflict("The cost", "fact", sides)
    answer = [
        Line("The auditor puts the cost at €41 million.", (cost,)),
        Line("The work ran over its schedule.", (late,), "inference"),
        *(cell("Item", 0, 0), cell("Until", 0, 1), cell("Note", 0, 2)),
        *(cell("Toll", 1, 0), cell("Still charged", 1, 2, toll)),
    ]
    graph.create_report_section("Answer", 0, answer, role="answer")
    disagreement = [
        Line("The cost", (), "process", "heading"),
        Line("€41 million", (), "process", "item", 1),
        Line(COST, (cost,), style="quote", block=2),
        Line("€36 million", (), "process", "item", 3),
        Line(RIVAL, (rival,), style="quote", block=4),
        Line("No one has ruled on it.", (), "process", block=5),
    ]
    graph.create_report_section("Where sources disagree", 1, disagreement, role="disagreements")
    return conflict


def everywhere(graph, text, url="https://plain.example/a"):
    """Put one text into every place of a report that a source, a model or a user can fill."""
    graph.create_user_request(text)
    shown, cited = state(
        graph, url, f"{text}\nMore: {text}", text, f"More: {text}",
        speaker=f"Dr {text}", title=text, publisher=text,
    )  # fmt: skip
    lines = [
        Line(text, (cited, shown)),
        *(cell(text, 0, 0), cell(text, 1, 0, cited)),
        Line(text, (), "process", "heading", 2),
        Line(text, (cited,), style="item", block=3),
        Line(text, (shown,), style="quote", block=4),
    ]
    graph.create_report_section(text, 0, lines)


def labels(markdown, page, word):
    """Return the citations' labels in the body of each of the three formats."""
    citations = "//w:r[w:rPr/w:rStyle/@w:val='Citation']/w:t/text()"
    return [
        re.findall(r"\[\d+[a-z]*\]", markdown.partition("## References")[0]),
        html.fromstring(page).xpath("//*[@class='cite']/text()"),
        docx.Document(io.BytesIO(word)).element.xpath(citations),
    ]


def pdf_text(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pages).split())


def text_of(report):
    """Return all that a report of any format holds, its links included."""
    if isinstance(report, str):
        return report
    if report.startswith(b"%PDF"):
        return f"{pdf_text(report)} {re.findall(rb'/URI ?[(].*?[)]', report)}"
    with zipfile.ZipFile(io.BytesIO(report)) as files:
        return " ".join(files.read(one).decode(errors="replace") for one in files.namelist())
