import pytest

from graphresearcher.agents.text.bm25 import Bm25
from graphresearcher.agents.text.cues import has_cues

TEXTS = [["dam", "river", "bank", "mill"], ["dam", "cost"], ["school"], ["dam", "river"]]


def test_a_rare_term_outweighs_a_common_one_and_a_short_text_a_long_one():
    bm25 = Bm25(["dam", "cost"], TEXTS)
    assert bm25.best(3) == [1, 3, 0]
    assert bm25.scores()[2] == 0
    assert bm25.matches == [{"dam"}, {"dam", "cost"}, set(), {"dam"}]


def test_texts_score_the_same_when_only_their_matches_and_lengths_are_given():
    matches = [["dam"], ["dam", "cost"], [], ["dam"]]
    short = Bm25(["dam", "cost"], matches, [4, 2, 1, 2])
    assert short.scores() == Bm25(["dam", "cost"], TEXTS).scores()


@pytest.mark.parametrize(("times", "found"), [(1, True), (2, True), (3, False)])
def test_cues_are_counted_as_whole_words_in_any_case(times, found):
    assert has_cues("Reportedly the unheard appeal is a RUMOUR.", times, "hearsay") is found
