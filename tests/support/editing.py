"""Reads an edited report in forms that are short to assert on."""

from graphresearcher.store.views.report import report_view


def sentences(graph):
    return [one for section in report_view(graph).sections for one in section.sentences]


def sentence(graph, words):
    """The first sentence of the report that contains these words."""
    return next(one for one in sentences(graph) if words in one.text)


def paragraphs(graph, title):
    """The texts of a section, with a list for each block."""
    section = next(one for one in report_view(graph).sections if one.title == title)
    blocks = {}
    for one in section.sentences:
        blocks.setdefault(one.block, []).append(one.text)
    return list(blocks.values())


def titles(graph):
    return [one.title for one in report_view(graph).sections]
