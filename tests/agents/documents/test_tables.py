from decimal import Decimal

import pytest

from graphresearcher.agents.documents.passages import Passage, contexts_of, passages_of
from tests.support.documents import raw_docx, read_saved, said


def table(*rows, above=""):
    rule = "|" + "---|" * (rows[0].count("|") + 1)
    lines = [f"|{row}|" for row in rows]
    return read_saved("t.md", "\n".join([above, "", lines[0], rule, *lines[1:]]))


def cells(page):
    return [passage.text for passage in passages_of(page) if passage.cell]


def test_a_cell_is_a_statement_that_cites_its_unit_and_headers():
    page = table("|2024|2023", "Revenue|1,284|1,102", above="# Orlen Mills\n\nAll in £m.")
    passage = passages_of(page)[-1]
    assert passage.text == "Revenue, 2023: £1,102 million"
    assert [page.text[a:b] for a, b in passage.spans] == ["£m", "2023", "Revenue", "1,102"]
    value = passage.value
    assert (value.value, value.unit, value.time) == (Decimal(1_102_000_000), "GBP", "2023")
    assert "Orlen Mills" in passage.context


@pytest.mark.parametrize(
    ("unit", "cell", "worded"),
    [
        ("£000", "1,102", "£1,102 thousand"),
        ("$’000", "(46)", "-$46 thousand"),
        ("(in millions)", "$(2.5)", "-$2.5 million"),
        ("in thousands of euros", "−7", "-€7 thousand"),
        ("EUR bn", "3.1", "3.1 billion EUR"),
        ("(km)", "12", "12 km"),
        ("£m", "(4.1)%", "-4.1%"),
        ("£m", "12 400", "£12400 million"),
        ("£m", "12.5-", "-£12.5 million"),
        ("£m", "1.2E+03", "£1200 million"),
        ("£m", "n/a", "n/a"),
    ],
)
def test_the_unit_and_sign_are_worded_with_the_value(unit, cell, worded):
    assert cells(table(f"{unit}|2023", f"Result|{cell}", "Other|1"))[0] == f"Result, 2023: {worded}"


def test_the_nearest_unit_holds_and_figures_per_share_are_not_scaled():
    rows = (
        "Sales|$900",
        "Costs|700",
        "Margin (%)|22.2",
        "Earnings per share|$1.40",
        "Employees|31",
    )
    assert cells(table("|2023", *rows, above="(In millions, except per share data)")) == [
        "Sales, 2023: $900 million",
        "Costs, 2023: $700 million",
        "Margin, 2023: 22.2%",
        "Earnings per share, 2023: $1.40",
        "Employees, 2023: 31",
    ]


def test_prose_about_millions_gives_no_unit():
    page = table("Town|Wells", "Arn|14", above="The drought resulted in millions of lost trees.")
    assert cells(page) == ["Arn, Wells: 14"]


def test_headers_of_several_lines_and_groups_of_rows():
    rows = ("|2024||2023|", "|Sales|Staff|Sales|Staff", "North:||||", "Arn|1|2|3|4")
    page = table(*rows, "Total North|5|6|7|8", "Abroad|9|10|11|12")
    assert cells(page)[1::4] == [
        "North, Arn, 2024 Staff: 2",
        "Total North, 2024 Staff: 6",
        "Abroad, 2024 Staff: 10",
    ]


def test_a_row_is_named_though_its_figures_come_first():
    assert cells(table("Tons|Ship", "900|Gull", "75|Tern"))[::2] == [
        "Gull, Tons: 900",
        "Tern, Tons: 75",
    ]
    assert cells(table("Dose|Pulse", "0.5|71", "2.5|88"))[-1] == "Dose 2.5, Pulse: 88"


def test_a_header_that_is_also_a_cell_is_quoted_only_as_a_header():
    page = table("Ship|Port|Tons", "Gull|Arn|900", "Tern|Bel|75")
    passage = passages_of(page)[1]
    assert passage.text == "Gull, Arn, Tons: 900"
    assert [span for span in passage.spans if Passage(page, *span).cell] == [passage.spans[-1]]


def test_a_row_without_values_heads_no_other():
    page = table("Keeper|Fee", "Arn|8", "Bel|", "Dorn, Miles|3")
    assert cells(page) == ["Arn, Fee: 8", "Dorn, Miles, Fee: 3"]


def test_a_column_of_years_is_not_scaled():
    page = table("Ship|Cost|Built", "Gull|4|1998", "Tern|7|2004", above="In £m.")
    assert cells(page)[:2] == ["Gull, Cost: £4 million", "Gull, Built: 1998"]


def test_a_second_row_of_years_begins_another_table():
    page = table("|2024|2023", "Sales|10|20", "|2022|2021", "Sales|30|40")
    assert cells(page)[2:] == ["Sales, 2022: 30", "Sales, 2021: 40"]


def test_a_point_groups_thousands_where_a_comma_marks_decimals():
    page = table("Ort|Fläche", "Arn|1.200", "Bel|3,5")
    assert [passage.value.value for passage in passages_of(page)] == [1200, Decimal("3.5")]


def test_a_column_shows_its_own_decimal_mark():
    page = table("Ort|Fläche|Anteil", "Arn|1.200|1.250", "Bel|3,5|0.75")
    values = [passage.value.value for passage in passages_of(page)]
    assert values == [1200, Decimal("1.25"), Decimal("3.5"), Decimal("0.75")]


def test_full_width_digits_and_brackets_are_read_as_others_are():
    page = table("Port|Fees （€000）", "Arn|１２４０．５", "Bel|（３）")
    assert cells(page) == ["Arn, Fees: €1240.5 thousand", "Bel, Fees: -€3 thousand"]


def test_html_cells_merge_and_signs_rejoin_their_figures():
    page = read_saved(
        "a.html",
        "<table><caption>Fees, in thousands</caption>"
        "<tr><td></td><td></td><td colspan=3>2024</td><td colspan=2>2023</td></tr>"
        "<tr><td rowspan=2>Ferry</td><td>Cars</td><td>$</td><td>(5</td><td>)</td><td>$</td><td>6"
        "<tr><td>Vans</td><td></td><td>7</td><td></td><td></td><td>8</td></tr></table>",
    )
    assert [text for text in cells(page) if "202" in text] == [
        "Ferry, Cars, 2024: -$5 thousand",
        "Ferry, Cars, 2023: $6 thousand",
        "Ferry, Vans, 2024: $7 thousand",
        "Ferry, Vans, 2023: $8 thousand",
    ]


def test_a_word_cell_merged_downwards_belongs_to_each_row():
    def row(*texts):
        merged = "<tcPr><vMerge/></tcPr>"
        own = (f"<tc>{'' if t else merged}<p><r><t>{t}</t></r></p></tc>" for t in texts)
        return f"<tr>{''.join(own)}</tr>"

    rows = row("Pool", "Swim", "Fee") + row("Lido", "Day", "€8") + row("", "Night", "€5")
    assert "Lido, Night, Fee: €5" in said(read_saved("a.docx", raw_docx(f"<tbl>{rows}</tbl>")))


def test_names_with_their_values_need_no_header():
    rows = "<tr><td>Owner</td><td>Ilse Varn</td></tr><tr><td>Berth</td><td>North quay</td></tr>"
    page = read_saved("a.html", f"<table>{rows}</table>")
    assert said(page) == ["Owner: Ilse Varn", "Berth: North quay"]


def test_any_cut_between_lines_gives_each_cell_once():
    page = table("|2023", "Coast:|", *(f"Item {n}|{n}" for n in range(5)), above="Before.")
    for cut in (at + 1 for at, character in enumerate(page.text) if character == "\n"):
        halves = passages_of(page, 0, cut) + passages_of(page, cut)
        assert [passage.text for passage in halves] == said(page)


def test_contexts_read_together_are_each_passages_own():
    note = "The mill was rebuilt. " * 20
    above = "# Orlen\n\nIt is a mill. It is old.\n\n## Sites\n\nThere are two."
    page = table("Site|Note", f"North|{note}", f"South|{note}", "West|shut", above=above)
    passages = passages_of(page)
    contexts = list(contexts_of(passages))
    assert contexts == [one.context for one in passages]
    assert len(set(contexts)) >= 4
