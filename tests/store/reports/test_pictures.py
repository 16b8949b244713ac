from decimal import Decimal

import pytest
from lxml import html

from graphresearcher.store.reports import render
from graphresearcher.store.reports.pictures.charts import Point, draw_chart
from graphresearcher.store.reports.pictures.time_axis import TimeAxis
from graphresearcher.store.reports.pictures.timeline import draw_timeline
from tests.support.reports import MARKUP, cell, pdf_text, state


def numbers(elements, name):
    return [float(one.get(name).rstrip("%")) for one in elements]


def texts(picture):
    return ["".join(one.itertext()) for one in picture.iter("text")]


@pytest.mark.parametrize(
    ("dates", "ticks"),
    [
        (["2023-11-17", "2023-11-22"], ["2023-11-17", "11-19", "11-21"]),
        (["2023-01-20", "2023-10"], ["2023-03", "2023-05", "2023-07", "2023-09"]),
        (["1932", "2021"], ["1950", "2000"]),
        (["0001", "9999"], ["2000", "4000", "6000", "8000"]),
    ],
)
def test_an_axis_has_a_few_round_dates(dates, ticks):
    assert [one.text for one in TimeAxis(dates).shapes(0) if one.text] == ticks


def test_a_timeline_is_to_scale_and_one_date_shares_a_label():
    picture = draw_timeline(["2023-11-01", "2023-11-11", "2023-11-11", "2023-11-21", "2023-12-01"])
    first, second, third, last = numbers(picture.iter("circle"), "cx")
    assert [second - first, third - second] == pytest.approx([last - third] * 2, abs=0.02)
    assert texts(picture)[:4] == ["1", "2–3", "4", "5"]


def test_a_crowded_stretch_gets_an_axis_of_its_own():
    picture = draw_timeline(["2015", "2023-11-17", "2023-11-19", "2023-11-22"])
    assert [one for one in texts(picture) if len(one) < 4] == ["1", "2–4", "2", "3", "4"]


def test_bars_start_at_zero_and_a_loss_points_left():
    picture = draw_chart([Point("Nike", 6, "$6bn"), Point("Amazon", -2, "-$2bn")])
    bars = [one for one in picture.iter("line") if one.get("y1") == one.get("y2")]
    assert (numbers(bars, "x1"), numbers(bars, "x2")) == ([25, 25], [100, 0])
    assert texts(picture) == ["Nike: $6bn", "Amazon: -$2bn"]


def test_figures_named_by_dates_are_a_line_in_order_of_time():
    picture = draw_chart(
        [Point(year, n, str(n)) for year, n in [("2023", 4), ("2020", 1), ("2021", 2)]]
    )
    across, down = (numbers(picture.iter("circle"), name) for name in ("cx", "cy"))
    assert across[2] - across[1] == pytest.approx(2 * (across[1] - across[0]), abs=0.2)
    assert down[1] - down[2] == pytest.approx(2 * (down[0] - down[1]))


def test_too_little_gives_no_picture():
    assert draw_timeline([]) is draw_timeline(["2020", "2020"]) is None
    assert draw_chart([Point("A", 1, "1")]) is draw_chart([Point("A", 0, "0")] * 2) is None


def write_column(graph, names, values, role="findings"):
    ids = state(graph, "https://a.example/", "; ".join(values), *values)
    lines = [cell("Firm", 0, 0), cell("Revenue", 0, 1)]
    for row, (name, value, one) in enumerate(zip(names, values, ids, strict=True), 1):
        lines += [cell(name, row, 0), cell(value, row, 1, one)]
    graph.create_report_section("Answer", 0, lines, role=role)
    return ids


@pytest.mark.parametrize(
    ("values", "charts"),
    [
        (["$2 billion", "$900 million"], 1),
        (["$2 billion", "€900 million"], 0),
        (["$2 billion", "a loss of $900 million"], 0),
        (["1932", "2021"], 0),
    ],
)
def test_only_a_column_of_like_figures_gets_a_chart(graph, values, charts):
    write_column(graph, "AB", values)
    assert len(html.fromstring(render(graph, "html")).xpath("//svg")) == charts


def test_the_text_of_a_chart_stays_text_in_html_and_pdf(graph):
    write_column(graph, ["<b>A</b> & co", MARKUP], ["$2", "$3"])
    assert "<b>A</b> & co: $2" in texts(html.fromstring(render(graph, "html")))
    assert "<b>A</b> & co: $2" in pdf_text(render(graph, "pdf"))


def test_a_grid_is_charted_by_its_typed_values(graph):
    ids = write_column(graph, "AB", ["$6 billion", "a loss of $2 billion"], "grid")
    for one, value in zip(ids, ("6e9", "-2e9"), strict=True):
        graph.update_node(one, value=Decimal(value), unit="USD")
    lines = html.fromstring(render(graph, "html")).xpath("//line[@y1=@y2]")
    assert numbers(lines, "x2") == [100, 0]


def test_a_timeline_numbers_its_rows_as_its_picture_does(graph):
    write_column(graph, ["2023-11-17", "2023-11-22"], ["Fired.", "Back."], "timeline")
    page = html.fromstring(render(graph, "html"))
    assert texts(page)[:2] == page.xpath("//tbody/tr/td[1]/text()") == ["1", "2"]
    assert "11-19" in pdf_text(render(graph, "pdf"))
