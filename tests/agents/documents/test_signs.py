import pytest

from graphresearcher.agents.documents.passages import passages_of
from tests.agents.documents.test_tables import cells, table


def values(*rows, above="(in millions)"):
    return [cell.rpartition(": ")[2] for cell in cells(table("|2023", *rows, above=above))]


def test_a_percent_sign_holds_for_its_group_and_is_quoted():
    rows = ("Fares:|", "Ferry|$410", "Tram|95", "Growth:|", "Ferry|7 %", "Tram|(3)")
    rows += ("Mix:|", "Ferry|81 %", "Tram|19", "Costs:|", "Fuel|44")
    assert values(*rows)[1:] == ["$95 million", "7%", "-3%", "81%", "19%", "$44 million"]
    page = table("|2023", *rows)
    passage = next(one for one in passages_of(page) if one.text == "Mix, Tram, 2023: 19%")
    assert "%" in [page.text[a:b] for a, b in passage.spans]


@pytest.mark.parametrize(
    ("rows", "worded"),
    [
        (("Margin|41%", "Fuel|44", "Tax rate|20%"), "$44 million"),
        (("Total fares|410", "Margin|41%", "Fuel|44"), "$44 million"),
        (("Tram:|", "Margin|41.5%", "Fuel|44"), "$44 million"),
        (("Tram:|", "Margin|41%", "Fuel|440"), "$440 million"),
        (("Tram:|", "% of fares|41%", "Fuel|44"), "$44 million"),
        (("Tram:|", "Margin|41%", "Fuel (£m)|44"), "£44 million"),
        (("Tram:|", "Margin|41%", "Employees|44"), "44"),
        (("Mix:|", "Tram|60%", "Bus|40", "Total|100%", "Fuel|44"), "$44 million"),
        (("Abroad:|", "Tram|€60", "Margin|41%", "Fuel|44"), "€44 million"),
        (("Tram|56%", "Fuel|44", "All|100%"), "44%"),
        (("Growth:|", "Tram|— %", "Fuel|4.4"), "4.4%"),
        (("Percentage change:|", "Tram|9%", "Fuel|1,400"), "1,400%"),
        (("Bonds:|", "Tram|$—", "Rate|— %", "Fuel|44", "Rate|2.5%"), "$44 million"),
    ],
)
def test_only_a_run_of_percentages_shares_its_sign(rows, worded):
    page = table("|2023", "Fares|$410", *rows, above="(in millions)")
    (fuel,) = (cell for cell in cells(page) if "Fuel" in cell or "Employees" in cell)
    assert fuel.endswith(f": {worded}")


def test_without_a_scale_a_sign_holds_for_the_parts_of_a_total():
    assert values("Rent|$900", "Heat|120", "Total|$1,020", above="")[1] == "$120"
    assert values("Rent|$900", "Rooms|12", "Deposit|$1,800", above="")[1] == "12"
    assert values("Turnout|45%", "Wards|12", above="")[1] == "12"


def test_a_column_of_decimals_beside_whole_money_is_not_scaled():
    rows = ("|Cost|Life left|Shares", "Ferry|$410|12.5|1.5", "Tram|95|3.0|0.5")
    assert cells(table(*rows, above="(in millions)"))[3:] == [
        "Tram, Cost: $95 million",
        "Tram, Life left: 3.0",
        "Tram, Shares: 0.5 million",
    ]
