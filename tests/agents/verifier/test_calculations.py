import pytest

from graphresearcher.agents.engines.records import Calculation, DraftSentence
from graphresearcher.agents.verifier.calculations import worked_out
from tests.support.quoted import quoted

RESULTS = quoted("Net income (loss) was $(2) million, on sales of $80 million.")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("It made a loss of {1} of sales.", "It made a loss of 2.5% of sales."),
        ("That is a {1} loss on sales.", "That is a 2.5% loss on sales."),
        ("Its margin fell to {1}.", "Its margin fell to -2.5%."),
        ("After the loss, its margin was {1}.", "After the loss, its margin was -2.5%."),
    ],
)
def test_a_result_has_no_minus_where_the_words_give_its_sign(text, written):
    share = Calculation("share", ("$(2) million", "$80 million"), None)
    draft = DraftSentence(text=text, calculations=(share,))
    assert worked_out(draft, [RESULTS], (), "en").text == written
