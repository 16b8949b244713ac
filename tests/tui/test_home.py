from graphresearcher.store import Workspace
from tests.support.pilot import NARROW, using
from tests.support.research import QUESTION
from tests.support.staged import staged


async def test_a_new_research_runs_from_the_form_to_its_report(docs):
    async with using() as user:
        assert "needs no key or model" in user.screen and "keyless" in user.screen
        await user.type(QUESTION)
        await user.press("tab")
        await user.type(str(docs))
        assert "nothing goes to a search service" in user.screen
        await user.press("tab", "tab", "tab", "tab", "h")
        assert "1 round" in user.screen
        await user.press("enter")
        await user.sees("€412 million", "#report")
        assert [run.round for run in user.graph.runs()] == [1]
        await user.press("H")
        await user.sees(f"{QUESTION} done", "Researches")


async def test_one_key_installs_the_models_or_says_why_not(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_LOCAL_MODELS", str(tmp_path / "models"))
    async with using() as user:
        assert "installs the local models" in user.screen
        await user.press("f2")
        await user.sees("could not be fetched")


async def test_the_form_names_the_model_that_it_will_use(serve_model):
    server = serve_model()
    async with using() as user:
        assert server.url.split("/")[2] in user.pane("StaticCard")
        assert "OPENAI_API_KEY" not in user.screen


async def test_a_refused_form_says_why_and_keeps_what_was_typed():
    async with using(size=NARROW) as user:
        await user.press("enter")
        assert "Type a question first" in user.status
        await user.type("What is it?")
        await user.press("tab")
        await user.type("no-such-folder")
        await user.press("enter")
        assert "no-such-folder" in user.status.replace(" ", "")  # A long path is wrapped.
        assert "What is it?" in user.screen
    assert Workspace().list_researches() == []


async def test_a_folder_is_completed(docs):
    async with using() as user:
        await user.press("tab", "d", "o")
        await user.sees("docs/")
        await user.press("right")
        assert user.app.focused.value == "docs/"


async def test_a_research_opens_and_is_given_up_again():
    staged().close()
    async with using() as user:
        await user.press("enter")
        await user.sees("€412 million", "#report")
        await user.press("2", "b", "H")
        await user.sees("1 open conflict ")
        Workspace().open().close()


async def test_only_yes_deletes():
    staged().close()
    async with using() as user:
        await user.press("d", "enter", "n")
        assert len(Workspace().list_researches()) == 1
        await user.press("d", "y")
        assert "will be listed here" in user.screen
    assert Workspace().list_researches() == []


async def test_a_research_that_is_held_elsewhere_is_neither_opened_nor_deleted():
    with staged():
        async with using() as user:
            for keys in (["enter"], ["d", "y"]):
                await user.press(*keys)
                assert "is open in" in user.status and not user.research
    assert len(Workspace().list_researches()) == 1


async def test_the_form_takes_back_ends_pages_and_limits():
    async with using() as user:
        await user.press("tab", "tab", "tab")
        await user.type("arxiv, https://a.example/b,c")
        assert "1 page and the web: arxiv" in user.screen
        await user.press("tab")
        await user.type("-site:b.example since:May")
        assert "is not a date" in user.screen
        await user.press(*["backspace"] * 3)
        await user.type("2024")
        places = user.app.screen.query_one("NewResearch").places
    assert (places.urls, places.search) == (("https://a.example/b,c",), ("arxiv",))
    assert (places.limits.excluded_sites, places.limits.since) == (("b.example",), "2024")
