import random

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.verifier.copies import find_copies, overlapping
from graphresearcher.ontology.values import PartialDate


def story(seed, length=200):
    chance = random.Random(seed)
    return " ".join(f"word{chance.randrange(500)}" for _ in range(length))


def page(name, text, published=None, **about):
    url = f"https://example.org/{name}"
    return Page(url=url, text=text, published=PartialDate.parse(published), **about)


def test_exact_near_and_contained_copies_lead_to_the_earliest_in_any_order():
    wire = page("wire", story(1), "2024-05-02")
    copies = [
        page("exact", story(1)),
        page("edited", story(1).replace("word1 ", "other ") + " More to come.", "2024-05-03"),
        page("digest", f"{story(2, 400)} {story(1)}", "2024-05-04"),
    ]
    pages = [*copies, wire, page("own", story(3), "2024-05-01")]
    expected = {copy.url: wire.url for copy in copies}
    assert find_copies(pages) == find_copies(pages[::-1]) == expected


def test_a_shared_quotation_makes_no_copy():
    said = story(9, 25)
    assert find_copies([page("a", f"{story(1)} {said}"), page("b", f"{said} {story(2)}")]) == {}


def test_a_digest_does_not_make_one_story_of_the_two_that_it_holds():
    first, second = page("a", story(1), "2024-05-01"), page("b", story(2), "2024-05-03")
    digest = page("digest", f"{story(1)} {story(2)}", "2024-05-02")
    assert second.url not in find_copies([first, digest, second])


def test_copies_are_found_in_text_without_spaces():
    text = "".join(chr(0x4E00 + n * 7) for n in range(120))
    assert len(find_copies([page("a", text), page("b", f"转载：{text}")])) == 1


def test_the_next_annual_report_is_no_copy():
    prose = " ".join(
        f"The board met in {place} and heard how the mills had fared."
        for place in ("Arn", "Bel", "Cyr", "Dorn", "Eske", "Fyn")
    )

    def report(url, year, staff):
        return Page(url=url, text=f"Annual report {year}\n\n{prose} It had {staff} staff.")

    pages = [report("a", 2023, 410), report("b", 2024, 655), report("c", 2024, 655)]
    assert find_copies(pages) == {"c": "b"}


def test_a_page_overlaps_those_that_hold_it_and_those_that_it_holds():
    wire, digest = page("wire", story(1, 40)), page("digest", f"{story(2, 20_000)} {story(1, 40)}")
    pages = [wire, digest, page("own", story(3))]
    assert overlapping(pages, [wire]) == overlapping(pages, [digest]) == [wire, digest]
