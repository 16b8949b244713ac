import pytest

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.documents.passages import passages_of
from graphresearcher.agents.grid.offline import answer_cell
from graphresearcher.agents.grid.ownership import Ownership
from graphresearcher.agents.grid.questions import CellQuestion
from graphresearcher.agents.meaning.plain import PlainMeaning


@pytest.mark.parametrize(
    ("column", "asked"),
    [
        ("When did it open?", "When did Acme open?"),
        ("Who audits its books?", "Who audits Acme’s books?"),
        ("Who runs the IT systems?", "Who runs the IT systems (Acme)?"),
    ],
)
def test_a_row_takes_the_place_of_a_pronoun_and_not_of_an_acronym(column, asked):
    assert CellQuestion("Acme", column).text == asked


@pytest.mark.parametrize("rows", [("Varn", "Osk"), ("부산광역시건설본부", "서울시")])
def test_an_answer_belongs_to_the_row_named_last_before_it_in_any_script(rows):
    page = Page(
        url="file:///a", text=f"Unlike {rows[0]} and all others, {rows[1]} paid €5 million."
    )
    passages, ownership = passages_of(page), Ownership(rows)
    first, second = (
        answer_cell(PlainMeaning(), CellQuestion(row, "How much was paid?"), passages, ownership, 1)
        for row in rows
    )
    assert first == [] and [one.value.value_text for one in second] == ["€5 million"]
