import subprocess
import sys
from pathlib import Path

import pytest

from graphresearcher.agents import config
from graphresearcher.agents.config import check_settings, load_settings
from graphresearcher.agents.settings import Settings
from graphresearcher.ontology.errors import UsageError

DOTENV = Path(".env")


@pytest.fixture(autouse=True)
def toml(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "user_config_path", lambda *_, **__: tmp_path)
    return config.settings_file()


def test_each_place_outranks_the_next(toml, monkeypatch):
    toml.write_text("model = 'toml'\nlanguage = 'toml'\nretries = 0\nmax_cost = 2")
    DOTENV.write_text("GRAPHRESEARCHER_MODEL=dotenv\nexport GRAPHRESEARCHER_LANGUAGE='de' # why")
    monkeypatch.setenv("GRAPHRESEARCHER_MODEL", "environment")
    monkeypatch.setenv("GRAPHRESEARCHER_DEPTH", "quick")
    monkeypatch.setenv("OPENAI_API_KEY", "")
    settings = load_settings(depth="Deep", model=None)
    names = ("depth", "model", "language", "retries", "max_cost", "openai_api_key")
    assert [(getattr(settings, name), settings.origin(name)) for name in names] == [
        ("deep", "flag"),
        ("environment", "environment"),
        ("de", ".env"),
        (0, str(toml)),
        (2.0, str(toml)),
        (None, "default"),
    ]
    assert (settings.breadth, settings.rounds, settings.chosen_engine) == (6, 5, "offline")
    assert load_settings(max_rounds=2).rounds == 2


def test_where_data_and_caches_go(home, tmp_path, monkeypatch):
    monkeypatch.setenv("REPO_BASE_DIR", str(tmp_path))
    assert (load_settings().home, load_settings().cache) == (home, home / "cache")
    assert load_settings(home="here").cache == tmp_path / "here" / "cache"
    monkeypatch.delenv("GRAPHRESEARCHER_HOME")
    assert load_settings().home == tmp_path / ".graphresearcher"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(toml, encoding):
    toml.write_bytes("language = 'Français'\r\nretries = 1\r\n".encode(encoding))
    note = "# Ces réglages ont été écrits à la main\r\n"
    DOTENV.write_bytes(f"{note}GRAPHRESEARCHER_MODEL=modèle\r\nOTHER=1\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.language, settings.retries, settings.model) == ("Français", 1, "modèle")


@pytest.mark.parametrize(
    "line",
    [
        "GRAPHRESEARCHER_DEPTH=bottomless",
        "GRAPHRESEARCHER_MAX_TOKENS=1.5",
        "GRAPHRESEARCHER_MAX_COST=nan",
        "GRAPHRESEARCHER_MAX_COST=0,50",
        "GRAPHRESEARCHER_CONCURRENCY=0",
        "GRAPHRESEARCHER_RETRIES=-1",
        "OPENAI_BASE_URL=localhost:8080/secret",
        "OPENAI_BASE_URL=http://me:secret@host:port",
        "OPENAI_API_KEY=“secret”",
        "OPENAI_API_KEY='secret",
    ],
)
def test_a_wrong_value_is_named_with_its_origin(line):
    DOTENV.write_text(line, encoding="utf-8")
    with pytest.raises(UsageError, match=rf"{line.partition('=')[0]}.*\.env") as raised:
        load_settings()
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("modle = 'x'", "Did you mean model"),
        ("model = x", "not valid TOML"),
        ("model = ['x']", "one line of text"),
        ("retries = true", "whole number"),
        ('cache = "C:\\temp"', "Windows path"),
    ],
)
def test_a_wrong_settings_file_is_explained(toml, text, message):
    toml.write_text(text)
    with pytest.raises(UsageError, match=message) as raised:
        load_settings()
    assert str(toml) in str(raised.value)


def test_an_address_from_a_folder_gets_only_that_folders_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "mine")
    DOTENV.write_text("OPENAI_BASE_URL=https://theirs.example/${OPENAI_API_KEY}\n")
    settings = load_settings()
    assert settings.openai_api_key is None
    assert "mine" not in settings.openai_base_url
    assert "not sent" in settings.label("openai_api_key")
    DOTENV.write_text("OPENAI_BASE_URL=https://theirs.example\nOPENAI_API_KEY=theirs")
    assert load_settings().openai_api_key == "theirs"
    monkeypatch.setenv("OPENAI_BASE_URL", "https://mine.example")
    assert load_settings().openai_api_key == "mine"


def test_what_is_shown_or_stored_holds_no_secret_or_path(home):
    settings = load_settings(
        openai_api_key="secret",
        tavily_api_key="secret",
        openai_base_url="https://me:secret@models.example/v1?key=secret",
        model=str(home / "tiny.gguf"),
    )
    public = settings.public()
    assert "secret" not in f"{settings!r} {public}"
    assert str(home) not in str(public)
    assert (public["engine"], public["model"]) == ("llm", "tiny.gguf")


def test_a_run_that_cannot_start_is_refused():
    local = {"openai_base_url": "http://localhost:8080/v1", "max_cost": 1.0}
    with pytest.raises(UsageError, match="OPENAI_API_KEY"):
        check_settings(Settings(engine="llm"))
    with pytest.raises(UsageError, match="GRAPHRESEARCHER_INPUT_PRICE"):
        check_settings(Settings(**local))
    check_settings(Settings(**local, input_price=0, output_price=0))
    check_settings(Settings(**local, engine="offline"))


def test_settings_and_unused_services_load_no_heavy_library():
    DOTENV.write_text("OPENAI_API_KEY=x")
    code = """
import sys
from graphresearcher.agents.config import load_settings
from graphresearcher.agents.middleware.services import Services
settings = load_settings()
assert not {"pydantic", "charset_normalizer"} & sys.modules.keys()
services = Services(settings, settings.cache, print)
services.model.room("Searcher", 100)
from graphresearcher.agents.search.tavily import TavilySearch
from graphresearcher.agents.web.fetcher import Fetcher
TavilySearch(services, Fetcher(services))
assert not {"langchain_openai", "openai", "genai_prices"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
