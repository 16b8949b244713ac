"""Describes the public interface. `python -m tests.released.interface` prints it as JSON."""

import inspect
import json
from importlib import import_module

from graphresearcher.agents.settings import NAMES, variable
from graphresearcher.store.sparql.library import parameters, saved_queries, saved_query
from graphresearcher.tui.cli import cli

MODULES = ("agents", "store", "ontology.records")


def arguments(function):
    """Each argument as `name`, `name=` if it is optional, with `*` in front if only a keyword."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # An exception that has no constructor of its own.
        return []
    return [
        "*" * (one.kind is one.KEYWORD_ONLY)
        + one.name
        + "=" * (one.default is not one.empty or one.kind in (one.VAR_KEYWORD, one.VAR_POSITIONAL))
        for one in found
    ]


def python_interface():
    for module in MODULES:
        loaded = import_module(f"graphresearcher.{module}")
        for name in loaded.__all__:
            member = getattr(loaded, name)
            yield f"{module}.{name}", arguments(member)
            for method, function in inspect.getmembers(member, inspect.isfunction):
                if not method.startswith("_"):
                    yield f"{module}.{name}.{method}", arguments(function)


def flags(command):
    for one in command.params:
        for name in (*one.opts, *one.secondary_opts):
            yield name
            yield from (f"{name} {choice}" for choice in getattr(one.type, "choices", ()))


def interface():
    return {
        "python": dict(python_interface()),
        "commands": {name: list(flags(one)) for name, one in cli.commands.items()},
        "saved queries": {name: list(parameters(saved_query(name))) for name in saved_queries()},
        "settings": {name: [variable(name)] for name in NAMES},
    }


if __name__ == "__main__":
    print(json.dumps(interface(), indent=1, sort_keys=True))  # noqa: T201
