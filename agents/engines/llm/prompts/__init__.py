"""The instructions that the `llm` engine gives to a model, one file for each step."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def prompt(name: str) -> str:
    """Return a step's instructions, followed by the rules that hold for every step."""
    paths = (files(__name__).joinpath(f"{part}.md") for part in (name, "common"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths).strip()


@cache
def parts() -> dict[str, str]:
    """Return what the writer is told about each part of a report."""
    return tomllib.loads(files(__name__).joinpath("parts.toml").read_text(encoding="utf-8"))
