from types import SimpleNamespace

import pytest

from graphresearcher.agents.engines.records import Assignment, Brief, Checked, DraftSentence
from graphresearcher.agents.verifier.sentences import checked_sentences
from tests.support.quoted import quoted

TESTIMONY = quoted('"We took about $14 billion from customers," Mara Quell testified.')


class Approver:
    """Approves all but the given words and what code doubts, and never rewrites."""

    def __init__(self, refused):
        self.refused = refused

    async def check(self, claims):
        refused = [claim.doubt or claim.text.endswith(self.refused) for claim in claims]
        return [Checked("unsupported" if each else "supported") for each in refused]

    async def write(self, assignment):
        return []


def cell(text, row, column, *cited):
    kind = "finding" if cited else "process"
    return DraftSentence(
        text=text, statements=cited, kind=kind, style="cell", row=row, column=column
    )


@pytest.mark.parametrize(
    ("who", "refused", "stands"),
    [("Mara Quell", (), True), ("Customers", (), False), ("Mara Quell", ("Mara Quell",), False)],
)
async def test_a_figure_from_testimony_stays_in_a_table_only_beside_its_speaker(
    who, refused, stands
):
    table = [
        cell("Amount", 0, 0),
        cell("Source", 0, 1),
        cell("about $14 billion", 1, 0, TESTIMONY.id),
        cell(who, 1, 1, TESTIMONY.id),
    ]
    context = SimpleNamespace(engine=Approver(refused), say=lambda *_: None)
    assignment = Assignment(brief=Brief(question="How much?"), title="", statements=(TESTIMONY,))
    kept = await checked_sentences(context, assignment, table)
    assert ("about $14 billion" in [sentence.text for sentence in kept]) is stands
