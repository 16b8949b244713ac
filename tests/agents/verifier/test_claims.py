import json
from pathlib import Path

import pytest

TESTIMONY = "Mara Quell testified that Siemens used cheap steel."


def approve(asked, reply):
    return {"checks": [each | {"verdict": "supported"} for each in reply["checks"]]}


@pytest.mark.parametrize(
    ("claim", "said", "verdict"),
    [
        ("Siemens used cheap steel.", TESTIMONY, "partly"),
        ("Mara Quell said that Siemens used cheap steel.", TESTIMONY, "supported"),
        ("The Orlen Dam is 2,000 metres long.", "The Orlen Dam is 2 km long.", "supported"),
        ("The Orlen Dam is 3,000 metres long.", "The Orlen Dam is 2 km long.", "partly"),
    ],
)
def test_code_limits_what_a_model_may_approve(command, serve_model, claim, said, verdict):
    server = serve_model(check=approve)
    Path("sources").mkdir()
    Path("sources/a.md").write_text(said, encoding="utf-8")
    Path("draft.md").write_text(claim, encoding="utf-8")
    result = json.loads(command("check", "draft.md", "--docs", "sources", "--json").out)
    assert server.model.of("check")
    assert [each["verdict"] for each in result["claims"]] == [verdict]
