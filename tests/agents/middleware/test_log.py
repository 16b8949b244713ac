import asyncio
import logging

import pytest

from graphresearcher.agents.middleware.log import research_log
from graphresearcher.agents.middleware.secrets import excerpt, scrub
from graphresearcher.agents.settings import Settings
from tests.support.servers import completion, error
from tests.support.services import KEY, ask, running

logger = logging.getLogger("graphresearcher.anywhere")


async def test_the_log_explains_a_failure_and_no_file_holds_the_key(server, tmp_path):
    server.script(error(500, f"Lost {KEY}"), completion("Sorry."), completion({"text": KEY}))
    path = tmp_path / "research" / "log.txt"
    async with running(tmp_path / "cache", server=server) as services:
        with pytest.raises(RuntimeError), research_log(path, Settings(openai_api_key=KEY)):
            assert (await ask(services)).text == "[hidden]"
            raise RuntimeError(f"Failed with {KEY}")
    log = path.read_text()
    for part in ("HTTP 500", "'Sorry.'", "100 tokens in", "Traceback", "Failed with [hidden]"):
        assert part in log
    assert not [file for file in tmp_path.glob("*/*") if KEY in file.read_text()]
    assert KEY not in str(services.events)


async def test_runs_in_one_process_keep_their_own_logs(tmp_path):
    together = asyncio.Barrier(2)

    async def run(name):
        with research_log(tmp_path / name, Settings()):
            await together.wait()
            await asyncio.to_thread(logger.info, "from %s", name)
            await together.wait()

    await asyncio.gather(run("first"), run("second"))
    for name in ("first", "second"):
        (line,) = (tmp_path / name).read_text().splitlines()[1:]
        assert line.endswith(f"from {name}")


def test_a_log_that_cannot_be_written_is_silent(tmp_path, capsys):
    with research_log(tmp_path, Settings()):
        logger.error("Lost")
    assert capsys.readouterr().err == ""


def test_passwords_are_hidden_and_placeholders_are_not():
    settings = Settings(openai_api_key="none", openai_base_url="http://me:p%40ss-1234@host/v1")
    assert scrub("none of p@ss-1234, p%40ss-1234", settings) == "none of [hidden], [hidden]"


def test_shortening_never_leaves_half_a_key():
    assert KEY[:8] not in excerpt("x" * 290 + KEY, Settings(openai_api_key=KEY))
