import pytest

from graphresearcher.ontology.records import Account, Run, Statement, TimelineEvent
from graphresearcher.store import Line, Workspace
from graphresearcher.store.audit import audit
from graphresearcher.store.formats.export import export
from graphresearcher.store.formats.importing import import_research
from graphresearcher.store.naming import find_source_or_statement
from graphresearcher.store.reports import FORMATS, render
from graphresearcher.store.reports.file_names import file_names, without_paths
from tests.support.reports import COST, LATE, state, text_of

FOLDER = "file:///home/secret%20name/docs"


@pytest.fixture
def graph(graph):
    graph.create_user_request("What did it cost?")
    [cost] = state(graph, f"{FOLDER}/caf%C3%A9.md", COST)
    [late] = state(graph, f"{FOLDER}/2023/notes.md", LATE, title="Notes")
    state(graph, f"{FOLDER}/2024/notes.md", "Unused.")
    lines = [Line(COST, (cost,), style="quote"), Line("It was late.", (late,), block=1)]
    graph.create_report_section("Answer", 0, lines)
    notice = Line("A search failed: cannot open /home/secret name/index.db.", (), "process")
    graph.create_report_section("Gaps", 1, [notice], role="gaps")
    return graph


@pytest.mark.parametrize("format", [one for one in FORMATS if one not in ("json", "csv", "xlsx")])
def test_no_report_shows_a_path(graph, format):
    text = text_of(render(graph, format))
    assert "café.md" in text and "2023/notes.md" in text
    assert "secret" not in text and "file:" not in text


def test_an_export_without_paths_passes_its_audit_and_gives_the_same_report(graph, tmp_path):
    grid = graph.create_grid(graph.requests()[0].id, "Files", [], ["Cost?"])
    graph.create_row(grid, "Unread", url=f"{FOLDER}/unread.md")
    assert "secret" in export(graph)
    assert "secret" not in export(graph, "html", hide_paths=True)
    (tmp_path / "sent.ttl").write_text(export(graph, hide_paths=True), encoding="utf-8")
    theirs = Workspace(tmp_path / "theirs")
    import_research(theirs, tmp_path / "sent.ttl")
    with theirs.read(None) as received:
        assert audit(received) == []
        assert render(received) == render(graph)


def test_a_source_is_found_by_the_name_that_the_report_gives_it(graph):
    assert find_source_or_statement(graph, "2023/notes.md") == find_source_or_statement(graph, "2")


def test_files_of_two_folders_share_no_more_than_their_names():
    urls = ["file:///C:/Users/ann/a.md", "file://server/share/b.md", "https://a.example/c"]
    assert list(file_names(urls).values()) == ["a.md", "b.md"]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (r"No such file: 'C:\Users\Ann Lee\a.md'", "No such file: 'a.md'"),
        ("Skipped file:///home/ann/a.md: empty", "Skipped a.md: empty"),
        ("https://a.example/b/c gave 404 on 1/2/2024, and/or A / B / C", None),
    ],
)
def test_a_message_keeps_all_but_its_folders(message, shown):
    assert without_paths(message) == (shown or message)


def test_a_moved_file_has_its_new_name_and_a_published_one_its_address(graph):
    moved, published = (find_source_or_statement(graph, number) for number in "12")
    graph.update_node(moved, moved_to=f"{FOLDER}/final.md")
    graph.update_node(published, public_url="https://a.example/notes")
    text = render(graph)
    assert "undated. final.md\n" in text and "undated. <https://a.example/notes>" in text
    assert 'href="https://a.example/notes#:~:text=' in render(graph, "html")
    assert "secret" not in export(graph, hide_paths=True)


@pytest.mark.parametrize("field", ["warning", "error"])
def test_an_export_hides_the_paths_in_the_messages_of_a_run(graph, field):
    run = {"kind": "research", "request": graph.requests()[0].id, "engine": "llm"}
    graph.add_node(Run(id=graph.mint("run"), **run, **{field: "Cannot read /home/secret/ca.pem"}))
    assert f'gr:{field} "Cannot read ca.pem"' in export(graph, hide_paths=True)


def test_a_spreadsheet_names_a_file_as_the_references_do(graph):
    timeline = graph.create_timeline(graph.requests()[0].id, "The bridge")
    event = graph.add_node(TimelineEvent(id=graph.mint("event"), timeline=timeline))
    [late] = graph.search_nodes(Statement, text=LATE)
    graph.add_node(Account(id=graph.mint("account"), event=event, statement=late.id, position=0))
    assert '"Notes, 2023/notes.md"' in render(graph, "csv")
