import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from tests.support.commands import asserted
from tests.support.linked import written
from tests.support.research import QUESTION


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Move to an empty workspace."""
    return lambda: monkeypatch.setenv("GRAPHRESEARCHER_HOME", str(tmp_path / "elsewhere"))


def test_a_real_research_is_passed_on_with_its_rulings(command, docs, model, elsewhere):
    research = command("research", QUESTION, "--docs", docs, "--json").json["id"]
    assert command("rule", "1", "--prefer", "1", "--note", "Audited.").status == 0
    shown = [("report",), ("report", "--format", "json"), ("conflicts",), ("export",)]
    before = [command(*arguments) for arguments in shown]
    assert "Audited." in before[2].out
    command("export", "-o", "sent.jsonld")
    elsewhere()
    assert "passes its audit" in command("audit", "sent.jsonld").out
    assert command("list", "--json").json == []
    assert command("import", "sent.jsonld").out == f"{research}\n"
    assert [command(*arguments) for arguments in shown] == before


def test_an_unfinished_research_resumes_on_the_folders_that_the_receiver_names(
    command, docs, elsewhere
):
    with Session.start(load_settings(), QUESTION, docs=[docs]):
        assert command("export", "-o", "sent.ttl").status == 0
    elsewhere()
    command("import", "sent.ttl")
    assert command("list", "--json").json[0]["status"] == "interrupted"
    refused = command("resume", "--json")
    assert refused.status == 2 and "--docs" in refused.err
    result = command("resume", "--docs", docs, "--json").json
    assert result["status"] == "done" and "17 September 2023" in asserted(result)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.ttl", "@prefix"), ("a.NT", "<urn:"), ("a.jsonld", "{"), ("a.html", "<!doctype html")],
)
def test_the_file_name_chooses_the_format(command, tmp_path, name, start):
    written()
    assert command("export", "-o", name).out == ""
    assert (tmp_path / name).read_text(encoding="utf-8").lower().startswith(start)


def test_a_tampered_file_fails_its_audit_and_is_imported_with_a_warning(
    command, tmp_path, elsewhere
):
    written()
    forged = command("export").out.replace("First.", "Furst.").replace("alleges", "proves")
    (tmp_path / "forged.ttl").write_text(forged, encoding="utf-8")
    ran = command("audit", "forged.ttl")
    assert ran.status == 1 and "2 failures" in ran.err
    assert [line.split()[0] for line in ran.out.splitlines()] == ["hash", "altered"]
    elsewhere()
    assert "fails its audit" in command("import", "forged.ttl").err
    assert command("audit") == ran


@pytest.mark.parametrize("name", ["import", "audit"])
@pytest.mark.parametrize("path", ["missing.ttl", "."])
def test_a_file_that_cannot_be_read(command, name, path):
    ran = command(name, path)
    assert ran.status == 2 and "Cannot read" in ran.err
