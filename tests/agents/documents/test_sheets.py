from datetime import datetime

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Font

from graphresearcher.agents.documents import tables
from graphresearcher.agents.documents.files import Unreadable
from graphresearcher.agents.documents.office.number_formats import shown
from graphresearcher.agents.documents.passages import passages_of
from graphresearcher.ontology.records import Document
from graphresearcher.store.tables.stored import place_of, table_of
from tests.support.documents import read_saved, said, saved_bytes, zipped

FARES = ["Lido, Fee: 8.5", "Weir, Fee: 12"]


def workbook(*rows, edit=lambda sheet: None):
    book = openpyxl.Workbook()
    book.active.title = "Costs"
    for row in rows:
        book.active.append(row)
    edit(book.active)
    return saved_bytes(book)


def stored(page):
    return Document(id="", text=page.text, sha256="", layout=page.layout.to_json())


def places(page):
    return {one.text: place_of(stored(page), one.start) for one in passages_of(page) if one.cell}


def test_a_cell_is_named_by_its_sheet_and_address():
    def edit(sheet):
        sheet.merge_cells("C3:D3")
        sheet["D7"].number_format = "0.0%"
        sheet["C7"].font = Font(strike=True)

    rows = [[None, "Depot costs (£000)"], [], [None, None, "Actual"], [None, "Item", 2023, 2024]]
    rows += [[None, "Track", 410, -35], [], [None, "Share", 9, 0.125]]
    assert places(read_saved("a.xlsx", workbook(*rows, edit=edit))) == {
        "Track, Actual 2023: £410 thousand": "sheet Costs, cell C5",
        "Track, Actual 2024: -£35 thousand": "sheet Costs, cell D5",
        "Share, Actual 2024: 12.5%": "sheet Costs, cell D7",
    }


def test_tables_below_and_beside_one_another_keep_their_own_headers():
    rows = [["Pool", "Fee", None, "Ship", "Tons"], ["Lido", 8, None, "Gull", 90], []]
    page = read_saved("a.xlsx", workbook(*rows, ["Park", "Trees"], ["Elm Row", 31]))
    assert places(page) == {
        "Lido, Fee: 8": "sheet Costs, cell B2",
        "Gull, Tons: 90": "sheet Costs, cell E2",
        "Elm Row, Trees: 31": "sheet Costs, cell B5",
    }


def test_a_long_table_is_shown_around_the_quoted_cell():
    page = read_saved("a.csv", "Well,Depth\n" + "".join(f"W{n},{n}\n" for n in range(100)))
    view = table_of(stored(page), passages_of(page)[50].start, around=1)
    assert view.rows == (("Well", "Depth"), ("W49", "49"), ("W50", "50"), ("W51", "51"))
    assert (view.marked, view.left_out) == ((2, 1), 97)


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1234.5, '"£"#,##0.00', "£1,234.50"),
        (-1234.5, "#,##0_);(#,##0)", "-1,235"),
        (1200, "#,##0.00\\ [$€-407]", "1,200.00 €"),
        (2_500_000, '0.0,,"m"', "2,500,000"),
        (42, "00000", "00042"),
        (0.004, "0", "0.004"),
        (1e21, "0.00E+00", "1000000000000000000000"),
        (datetime(2024, 2, 1), "dd/mm/yy", "2024-02-01"),
        (datetime(2024, 2, 1), "mmm-yy", "February 2024"),
    ],
)
def test_a_value_reads_as_its_cell_shows_it(value, code, text):
    assert shown(value, code) == text


def test_formulas_that_were_never_calculated_are_named():
    page = read_saved("a.xlsx", workbook(["Pool", "Fee"], ["Lido", 8], ["Weir", "=B2*2"]))
    assert "no values" in page.unread[0]


def test_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Pools")
    sheet.write_merge(0, 0, 1, 2, "Fee")
    for column, (head, value) in enumerate([("Pool", "Lido"), ("Day", 8.5), ("Night", 0.5)]):
        sheet.write(1, column, head)
        sheet.write(
            2, column, value, xlwt.easyxf(num_format_str="0%" if column == 2 else "General")
        )
    assert places(read_saved("a.xls", saved_bytes(book))) == {
        "Lido, Fee Day: 8.5": "sheet Pools, cell B3",
        "Lido, Fee Night: 50%": "sheet Pools, cell C3",
    }


def test_ods_with_its_repeated_empty_rows():
    def row(*texts):
        own = "".join(f"<table-cell><p>{text}</p></table-cell>" for text in texts)
        return f"<table-row>{own}<table-cell number-columns-repeated='16000'/></table-row>"

    gap = "<table-row number-rows-repeated='{}'><table-cell/></table-row>".format
    rows = gap(2) + row("Pool", "Fee") + row("Lido", "€8.50") + gap(1_000_000)
    xml = f"<d><body><spreadsheet><table name='Pools'>{rows}</table></spreadsheet></body></d>"
    page = read_saved("a.ods", zipped({"content.xml": xml}))
    assert places(page) == {"Lido, Fee: €8.50": "sheet Pools, cell B4"}


@pytest.mark.parametrize(
    "text",
    [
        "Pool,Fee\nLido,8.5\nWeir,12\n",
        "Pool;Fee\r\nLido;8.5\r\n\r\nWeir;12",
        'sep=|\nPool|Fee\n"Lido"|8.5\nWeir|12',
        "Pool\tFee\t\nLido\t8.5\t\nWeir\t12\t",
        "Pools, parks and fees\n\nPool;Fee\nLido;8.5\nWeir;12",
    ],
)
def test_csv_however_it_is_delimited(text):
    assert said(read_saved("a.csv", text))[-2:] == FARES


def test_a_quotation_mark_that_swallows_rows_is_named():
    with pytest.raises(Unreadable, match="line 2"):
        read_saved("a.csv", 'Pool,Fee\n"Lido,8\nWeir,12\n')


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(tables, "MAX_CELLS", 3)
    with pytest.raises(Unreadable, match="over 3 cells"):
        read_saved("a.xlsx", workbook(["Pool", "Fee"], ["Lido", 8]))
