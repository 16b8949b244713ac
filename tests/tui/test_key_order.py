from graphresearcher.ontology.records import SearchRun
from graphresearcher.tui.app import ResearchApp
from graphresearcher.tui.loader import Loader
from graphresearcher.tui.widgets.form import NewResearch
from tests.support.pilot import User, using
from tests.support.research import QUESTION
from tests.support.staged import staged


async def burst(user, *keys):
    for key in keys:
        user.send(key)
    await user.settle()


async def test_a_question_tab_and_a_folder_in_one_burst_keep_their_fields(docs):
    async with using() as user:
        await burst(user, *QUESTION, "tab", *str(docs), "enter")
        await user.rests()
        assert user.graph.requests()[0].question == QUESTION
        assert {one.backend for one in user.graph.search_nodes(SearchRun)} == {"local"}


async def test_keys_behind_a_shortcut_reach_the_tab_and_the_dialog_that_it_opens():
    async with using(staged()) as user:
        await burst(user, "1", "a", *"quit?", "escape", "a", *"Who designed it?")
        assert "Who designed it?" in user.pane("Input") and "quit?" not in user.screen


async def test_what_is_typed_while_the_app_first_starts_reaches_the_form(docs, monkeypatch):
    make_home = ResearchApp.get_default_screen

    def with_keys_waiting(app):
        for key in (*"Why quit?", "tab", *str(docs)):
            User(app, None).send(key)
        return make_home(app)

    monkeypatch.setattr(ResearchApp, "get_default_screen", with_keys_waiting)
    monkeypatch.setattr(Loader, "request", lambda *_: None)
    async with using() as user:
        form = user.app.screen.query_one(NewResearch)
        assert (form.question.value, form.docs) == ("Why quit?", (docs,))
