import pytest

from graphresearcher.agents.searcher.links import cited_urls
from graphresearcher.agents.web.hits import Hit

STUDY, OTHER = "https://lab.example/study", "https://other.example/page"


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        (f"See [this]({OTHER}). CLAIM is in [a study]({STUDY}).", [STUDY]),
        (f"[A study]({STUDY}) is out. CLAIM holds.\n\nSee [this]({OTHER}).", [STUDY]),
        (f"[A study]({STUDY}) is out.\n\nCLAIM holds.", [STUDY]),
        (f"[A study]({STUDY}) is out.\n\nCLAIM holds.\n\nSee [this]({OTHER}).", []),
        (
            f"CLAIM holds, or so we are told.\n\n[This]({OTHER}) is on it (doi:10.5555/A1).",
            ["https://doi.org/10.5555/a1"],
        ),
        ("CLAIM, says [the lab](https://lab.example/) to [us](https://news.example/b).", []),
        ("CLAIM, says [the audit](/files/audit.pdf).", ["https://news.example/files/audit.pdf"]),
    ],
)
def test_the_nearest_link_to_a_document_is_the_citation(text, cited):
    page = Hit(url="https://news.example/a", text=text).page()
    start = page.text.index("CLAIM")
    assert cited_urls(page, start, page.text.index(".", start)) == cited
