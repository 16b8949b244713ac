"""Searching a real folder through its index on disk."""

import asyncio
import multiprocessing
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest

from graphresearcher.agents.search.base import SearchError, SearchQuery
from graphresearcher.agents.search.local.backend import LocalSearch
from graphresearcher.ontology.errors import UsageError
from tests.support.research import url_of, write_document
from tests.support.searching import first_answer

COST = "What did the Varn bridge cost?"


@pytest.fixture
def events():
    return []


@pytest.fixture
def opened(docs, tmp_path, events):
    """Open the folder as a new research would."""

    def open_search(*paths):
        search = LocalSearch(paths or [docs], tmp_path / "cache", events.append)
        return search, search.prepare()

    return open_search


def found(search, words):
    return [passage.text for passage in asyncio.run(search.search(SearchQuery(words), 30)).passages]


def fill(folder, count=60):
    """Add more files than a search reads, so that the full-text index has to choose."""
    for number in range(count):
        text = f"The choir of parish {number} sang on Sunday.\n\nIts organ needs repair."
        write_document(folder, f"choir{number}.md", "Parish news", "Parish Post", "2020", text)


def index_file(tmp_path):
    (file,) = (tmp_path / "cache" / "index").glob("*.sqlite")
    return file


def test_the_best_sentences_come_first_with_their_sources(docs, opened):
    fill(docs)
    search, report = opened()
    first, second, *_ = asyncio.run(search.search(SearchQuery(COST), 30)).passages
    assert report.files == 64
    assert {first.text, second.text} == {
        "The Varn bridge cost €412 million.",
        "The Varn bridge cost €365 million.",
    }
    assert {(one.page.publisher, one.page.published) for one in (first, second)} == {
        ("State Audit Office", "2024-05-02"),
        ("Varn Gazette", "2024-05-09"),
    }
    assert found(search, "zeppelins") == []


def test_indexing_shows_progress_and_is_not_repeated(opened, events):
    opened()
    assert [events[0].message, events[-1].message] == ["Indexing file 1 of 4", "Indexed 4 files"]
    events.clear()
    opened()
    assert events == []


def test_changed_and_deleted_files_leave_nothing_in_the_index(docs, opened, events, tmp_path):
    fill(docs)
    opened()
    write_document(docs, "audit.md", "Audit", "Audit Office", "2025", "The ferry cost €7 million.")
    (docs / "cheese.md").unlink()
    search, report = opened()
    assert (report.files, events[-1].message) == (63, "Indexed 1 file")
    assert found(search, "What did the ferry cost?")[0] == "The ferry cost €7 million."
    assert "The Varn bridge cost €412 million." not in found(search, COST)
    with closing(sqlite3.connect(index_file(tmp_path))) as database:
        words = {term for (term,) in database.execute("SELECT term FROM vocabulary")}
    assert "365" in words and words.isdisjoint({"412", "goat"})


def test_fetch_tells_changed_gone_and_unknown_pages_apart(docs, opened):
    search, _ = opened()
    write_document(docs, "audit.md", "Audit", "Audit Office", "2025", "It cost more.")
    (docs / "cheese.md").unlink()
    (docs / "opening.md").write_bytes(b"\0" * 99)
    urls = [url_of(name) for name in ("audit.md", "cheese.md", "opening.md", "stranger.md")]
    pages = asyncio.run(search.fetch(urls))
    assert {url: page and page.text.strip() for url, page in pages.items()} == {
        urls[0]: "It cost more.",
        urls[1]: None,
    }


def test_an_unreadable_file_is_named_and_read_once_it_is_mended(docs, opened):
    (docs / "scan.pdf").write_bytes(b"not a PDF")
    (docs / "note.txt").write_bytes(b"")
    _, report = opened()
    assert [path for path, _ in report.skipped] == [str(docs / "note.txt"), str(docs / "scan.pdf")]
    (docs / "note.txt").write_text("The toll is four euros.")
    search, report = opened()
    assert (report.files, len(report.skipped)) == (5, 1)
    assert "The toll is four euros." in found(search, "toll")


def test_a_missing_or_empty_folder_says_what_to_do(opened, tmp_path):
    with pytest.raises(UsageError, match="does not exist"):
        opened(tmp_path / "nowhere")
    (tmp_path / "empty").mkdir()
    with pytest.raises(UsageError, match="nothing to read.*Give --docs"):
        opened(tmp_path / "empty")


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[:5000], None])
def test_a_damaged_or_deleted_index_is_built_again(opened, tmp_path, damage):
    search, _ = opened()
    file = index_file(tmp_path)
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    assert "The Varn bridge cost €412 million." in found(search, COST)


def test_a_cache_that_cannot_be_written_stops_the_search(docs, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SearchError, match="GRAPHRESEARCHER_HOME") as raised:
        LocalSearch([docs], tmp_path / "file", print).prepare()
    assert raised.value.fatal


@pytest.mark.parametrize(
    "words", ['bridge" OR "', "NEAR(bridge cost) AND NOT*", "heading:bridge^", "bridge'; DROP --"]
)
def test_a_query_is_only_words(docs, opened, words):
    fill(docs)
    assert "Varn bridge" in found(opened()[0], words)[0]


def test_a_sentence_deep_in_a_long_file_is_found_at_its_offsets(docs, opened):
    filler = "".join(f"Pier {number} was inspected and painted. " for number in range(20_000))
    needle = "The lighthouse keeper retired in 1987."
    (docs / "long.txt").write_text(f"{filler}{needle} {filler[:9000]}")
    assert found(opened()[0], "When did the lighthouse keeper retire?")[0] == needle


def test_two_processes_index_one_folder_at_once(docs, tmp_path):
    fill(docs, 300)
    spawn = multiprocessing.get_context("spawn")
    with spawn.Manager() as manager, ProcessPoolExecutor(2, spawn) as pool:
        job = (manager.Barrier(2), docs, tmp_path / "cache", "Who designed the pylons?")
        results = [each.result() for each in [pool.submit(first_answer, *job) for _ in range(2)]]
    answer = "The architect Ilse Brandvold designed the pylons."
    assert sorted(results) == [(False, 304, answer), (True, 304, answer)]
