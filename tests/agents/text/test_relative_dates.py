import pytest

from graphresearcher.agents.text.relative_dates import resolve_dates

MONDAY = "2023-11-06"


@pytest.mark.parametrize(
    ("text", "published", "meant"),
    [
        ("He testified last month.", MONDAY, ["2023-10"]),
        ("He testified last month.", "2024-01", ["2023-12"]),
        ("He testified last month.", "2024", []),
        ("Sales fell last year and will rise next year.", "2024", ["2023", "2025"]),
        ("She resigned on Friday.", MONDAY, ["2023-11-03"]),
        ("She said Monday that she will go on Friday.", MONDAY, [MONDAY, "2023-11-10"]),
        ("She resigned last Monday.", MONDAY, ["2023-10-30"]),
        ("She resigned on Friday.", "2023-11", []),
        ("She resigned on Friday.", None, []),
        ("It opened yesterday.", "2024-03-01", ["2024-02-29"]),
        ("It opened last week.", "2023-11-15", ["2023-11"]),
        ("It opened last week.", MONDAY, ["2023"]),
        ("It opened three years ago.", MONDAY, ["2020"]),
        ("It opened more than three years ago, or many years ago.", MONDAY, []),
        ("It was filed in December.", MONDAY, ["2022-12"]),
        ("The trial is set to start in March.", MONDAY, ["2024-03"]),
        ("It closed on Friday, 3 November.", MONDAY, ["2023-11-03"]),
        ("In 1932 it closed in March.", MONDAY, []),
        ("Prices fell over the last year, above all on Black Friday.", MONDAY, []),
    ],
)
def test_a_phrase_is_as_exact_as_its_words_and_its_source(text, published, meant):
    found = resolve_dates(text, published)
    assert [one.date for one in found] == meant
    assert all(text[one.start : one.end] == one.phrase for one in found)
