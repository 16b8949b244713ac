from datetime import date

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.searcher.quality import WEAK, rate
from graphresearcher.ontology.values import PartialDate

TODAY = date(2025, 1, 1)


def page(name, text, published=None, **about):
    url = f"https://example.org/{name}"
    return Page(url=url, text=text, published=PartialDate.parse(published), **about)


def test_a_dated_report_that_attributes_is_rated_well():
    text = "The dam is late, the mayor said. The auditor confirmed it. " * 6
    quality, reasons = rate(page("a", text, "2024-05-02", publisher="The Ledger"), TODAY)
    assert quality >= 0.7
    assert reasons == ("names its publisher", "attributes its information")


def test_anonymous_hearsay_is_weak():
    text = "Wake up!!! Apparently the dam is broken. Rumour has it that they knew."
    quality, reasons = rate(page("a", text), TODAY)
    assert quality < WEAK
    assert {"weak source", "undated", "relies on hearsay"} <= set(reasons)


def test_old_pages_and_snippets_are_flagged():
    _, reasons = rate(page("a", "The dam is late.", "2011", snippet=True), TODAY)
    assert {"old", "snippet only"} <= {reason.split(":")[0] for reason in reasons}
