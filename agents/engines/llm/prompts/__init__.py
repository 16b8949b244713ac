"""The instructions that the `llm` engine gives to a model, one file for each step."""

from functools import cache
from importlib.resources import files


@cache
def prompt(name: str) -> str:
    """Return a step's instructions, followed by the rules that hold for every step."""
    parts = (files(__name__).joinpath(f"{part}.md") for part in (name, "common"))
    return "\n".join(part.read_text(encoding="utf-8") for part in parts).strip()
