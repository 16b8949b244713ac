from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from tests.support.editing import paragraphs, sentence, titles
from tests.support.pilot import NARROW, using
from tests.support.staged import HIGH, LOW, MISSED, TOLL, staged

OPENED, GAP = "It opened in September 2023.", "The gap is the ramps."


async def test_a_sentence_is_reworded_flagged_and_restored():
    async with using(staged(), NARROW) as user:
        await user.press("r", "f7")
        await user.answer("It cost [b]€500 million.")
        await user.rests()
        assert "It cost [b]€500 million. [1]" in user.screen and "Flagged" in user.status
        await user.press("z")
        assert HIGH in user.screen and "€500" not in user.screen
        await user.press("Z")
        assert sentence(user.graph, "€500").flag == "mismatch"


async def test_sentences_and_sections_are_added_moved_deleted_and_retitled():
    async with using(staged()) as user:
        await user.press("j", "d", "a")
        await user.answer("Mine.")
        await user.press("K", "K", "g", "r", "f7")
        await user.answer("In short")
        await user.press("J", "h", "J")
        assert paragraphs(user.graph, "In short") == [[HIGH], ["Mine."], [OPENED, GAP]]
        assert titles(user.graph) == ["The opening", "Tolls", "In short"]
        assert sentence(user.graph, "Mine.").own


async def test_a_sentence_cites_a_statement_and_a_found_passage():
    async with using(staged()) as user:
        await user.press("a")
        await user.answer("The toll will stay.")
        await user.press("i", "enter", "i", "/")
        await user.answer("storm pylons")
        assert "cited · Varn Gazette" in user.screen
        await user.press("j", "enter")
        cited = sentence(user.graph, "The toll will stay.").citations
        assert {one.quote.text for one in cited} == {TOLL, MISSED}
        await user.press("i", "enter")
        assert len(sentence(user.graph, "The toll will stay.").citations) == 1


async def test_undo_takes_rulings_and_edits_back_in_their_order():
    async with using(staged()) as user:
        await user.press("j", "j", "d", "2", "b", "3", "a")
        await user.answer("Mine.")
        states = []
        for key in "zzzZZZ":
            await user.press(key)
            ruled = any(one.verdict == "both" for one in user.graph.rulings().values())
            text = user.wording()["Answer"]
            states.append((OPENED not in text, ruled, "Mine." in text))
        assert [sum(one) for one in states] == [2, 1, 0, 1, 2, 3] and states[1] == states[3]


async def test_the_walk_starts_with_the_least_certain_and_shows_its_quote():
    async with using(staged(), NARROW) as user:
        await user.press("j", "r", "f7")
        await user.answer("It cost €366 million.")
        await user.rests()
        await user.press("s")
        assert "366" in user.pane("#reviewed") and f"┃{LOW}" in user.screen
        await user.press("s")
        assert GAP in user.pane("#reviewed") and "7 sentences left" in user.screen
        await user.press(*["space"] * 7, "s")
        assert "No sentence is waiting" in user.status and sentence(user.graph, GAP).signed_off


async def test_the_reporter_rewrites_a_section_around_the_users_own_sentence(serve_model):
    server = serve_model()
    async with using(staged(engine="llm")) as user:
        await user.press("g", "a")
        await user.answer("Mine.")
        before = paragraphs(user.graph, "Answer")
        await user.press("W")
        await user.answer("Plain prose, please")
        await user.sees("is rewritten", "StatusLine")
        asked = server.model.of("write")[0].text
        assert "Plain prose, please" in asked and GAP in asked
        after = paragraphs(user.graph, "Answer")
        assert after[0] == ["Mine."] and after != before
        assert sentence(user.graph, after[1][0]).author == "agent"
        await user.press("z")
        assert paragraphs(user.graph, "Answer") == before


async def test_a_source_is_corrected_in_its_tab():
    async with using(staged()) as user:
        await user.press("5", "e", "tab")
        await user.type("Ada Holm")
        await user.press("tab", "tab", "ctrl+u")
        await user.answer("May")
        assert "is not a date" in user.screen
        await user.press("ctrl+u")
        await user.answer("2024-06")
        await user.press("3")
        assert "State Audit Office, 2024-06" in user.screen
        assert sentence(user.graph, HIGH).citations[0].quote.authors == ("Ada Holm",)
        await user.press("z")
        assert "State Audit Office, 2024-05-02" in user.screen


async def test_a_verdict_is_overridden_from_the_report(docs):
    draft = "The Varn bridge opened on 17 September 2023.\n\nPenguins nest on the lighthouse."
    async with using(Session.check(load_settings(), draft, docs=[docs])) as user:
        await user.sees("2. Unsupported", "#report")
        await user.press("/")
        await user.answer("Penguins nest")
        await user.press("d")
        assert "Override a claim's verdict instead" in user.status
        await user.press("V", "l", "tab")
        await user.answer("I saw them.")
        await user.press("escape")
        assert "2. Supported" in user.screen and "I saw them." in user.screen
        await user.press("z")
        assert "2. Unsupported" in user.screen
