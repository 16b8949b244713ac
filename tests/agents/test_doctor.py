from graphresearcher.agents.config import load_settings
from graphresearcher.agents.doctor import describe, probe
from tests.support.servers import OpenAIServer, TavilyServer, error, tavily_error
from tests.support.services import KEY
from tests.support.web import Item, Site, openalex


def test_settings_are_shown_masked_with_their_origin(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    rows = describe(load_settings(openai_base_url=f"https://me:{KEY}@models.example/v1"))
    origins = {row.variable: row.origin for row in rows}
    assert (origins["OPENAI_API_KEY"], origins["TAVILY_API_KEY"]) == ("environment", "default")
    assert KEY[-4:] not in str(rows)


async def test_each_model_and_the_search_are_tried():
    def answer(request):
        known = request.body["model"] == "small"
        return {"ready": True} if known else error(404, code="model_not_found")

    with OpenAIServer(answer) as server, TavilyServer() as web:
        urls = {"openai_base_url": server.url, "tavily_base_url": web.url}
        _, small, large, search, _ = await probe(
            load_settings(**urls, model="small", reporter_model="large")
        )
    assert (small.status, large.status, search.status) == ("ok", "failed", "ok")
    assert "GRAPHRESEARCHER_REPORTER_MODEL" in large.message
    assert "keyless" in search.message


async def test_without_a_model_only_the_search_is_tried():
    with TavilyServer(lambda query: tavily_error(401)) as web:
        findings = await probe(load_settings(tavily_base_url=web.url))
    assert [finding.status for finding in findings] == ["ok", "skipped", "failed", "skipped"]
    assert "Plain reading" in findings[0].message


async def test_the_named_back_ends_are_tried():
    with Site({"/works": openalex([Item(1, "On graphs.")])}) as site:
        settings = load_settings(openalex_base_url=site.url)
        _, _, good, bad, unknown, others = await probe(settings, ["openalex", "arxiv", "bing"])
    assert (good.status, bad.status, unknown.status) == ("ok", "failed", "failed")
    assert "1 result" in good.message and "ARXIV_BASE_URL" in bad.message
    assert "wikipedia" in others.message
