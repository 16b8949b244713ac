import pytest

from graphresearcher.ontology.records import Edit, Source
from graphresearcher.store import Line, Workspace
from graphresearcher.store.views.report import report_view
from tests.support.reports import state_cell

TABLE = "Table 1: Results (£ million)\n\n| Item | 2022 | 2023 |\n|-|-|-|\n| Sales | 980 | 1,102 |"


@pytest.mark.parametrize(("amount", "flag"), [("£1.1 billion", None), ("£1.3 billion", "mismatch")])
def test_a_corrected_source_still_supports_a_rounding_of_its_cell(amount, flag):
    with Workspace().create() as graph:
        sales = state_cell(graph, TABLE, "1,102")
        graph.create_report_section("Answer", 0, [Line(f"Sales were {amount}.", (sales,))])
        [source] = graph.ids(Source)
        graph.append_edits([Edit(id="", kind="correct", about=source, field="authors", text="Li")])
        assert report_view(graph).sections[0].sentences[0].flag == flag
