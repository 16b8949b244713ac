"""Loads settings from flags, the environment, `.env` and the settings file, in that order."""

import io
import math
import os
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin
from urllib.parse import urlsplit

from platformdirs import user_config_path

from ..ontology.errors import UsageError
from ..store.home import APP
from .headings import read_headings, read_outline_file
from .settings import NAMES, SERVICES, Settings, variable

_FIELDS = {each.name: each for each in fields(Settings)}
_WORDS = (20, 20_000)
_LONGEST = {"outline": 20_000, "instructions": 4_000}  # Characters. These may have several lines.
_SWITCH = {
    **dict.fromkeys(("true", "1", "yes", "on"), True),
    **dict.fromkeys(("false", "0", "no", "off"), False),
}


class _Given(NamedTuple):
    value: object
    origin: str


def settings_file() -> Path:
    """Return the path of the user's TOML file, which need not exist."""
    return user_config_path(APP, appauthor=False) / "settings.toml"


def load_settings(**flags: object) -> Settings:
    """Return the settings in force, or raise UsageError. A flag of None is not given."""
    _refuse_unknown(flags, "the options")
    stated = _given(_by_name(os.environ), "environment") | _given(flags, "flag")
    folder = _given(_by_name(_read_dotenv(Path(".env"))), ".env")
    given = _given(_read_toml(settings_file()), str(settings_file())) | folder | stated
    for service in SERVICES:
        url, key = f"{service}_base_url", f"{service}_api_key"
        # A folder can come from anyone, so an address in its .env gets no key from elsewhere.
        if url in folder and url not in stated and key in given and flags.get(key) is None:
            note = f"not sent: {variable(url)} comes from .env, so its key must be there too"
            given[key] = folder.get(key, _Given(None, note))
    values = {name: _convert(name, each) for name, each in given.items()}
    origins = {name: each.origin for name, each in given.items()}
    if "home" in values and "cache" not in values:
        values["cache"], origins["cache"] = values["home"] / "cache", origins["home"]
    return Settings(**values, origins=origins)


def check_settings(settings: Settings) -> None:
    """Raise UsageError if a run cannot start with these settings."""
    _check_report_options(settings)
    if settings.chosen_engine == "offline":
        return
    if not (settings.openai_api_key or settings.openai_base_url):
        raise UsageError(
            "The llm engine needs a model. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a "
            "local server, or use --engine offline."
        )
    if settings.max_cost is not None:
        from .middleware.prices import price_of

        for model in settings.models.values():
            if price_of(model, settings) is None:
                raise UsageError(
                    f"A cost limit needs the price of {model}, which is unknown. Set "
                    f"{variable('input_price')} and {variable('output_price')} in US dollars "
                    "per million tokens, or use --max-tokens."
                )


def _check_report_options(settings: Settings) -> None:
    if settings.words and not _WORDS[0] <= settings.words <= _WORDS[1]:
        raise UsageError(
            f"A report can have {_WORDS[0]} to {_WORDS[1]:,} words, not {settings.words:,}."
        )
    for name, longest in _LONGEST.items():
        if (length := len(getattr(settings, name) or "")) > longest:
            raise UsageError(
                f"There are {length:,} characters in the {name}, and the limit is {longest:,}."
            )
    if settings.outline:
        read_headings(settings.outline)


def _given(values: Mapping[str, object], origin: str) -> dict[str, _Given]:
    stripped = {name: v.strip() if isinstance(v, str) else v for name, v in values.items()}
    return {name: _Given(v, origin) for name, v in stripped.items() if v not in (None, "")}


def _by_name(variables: Mapping[str, str | None]) -> dict[str, object]:
    return {name: variables.get(variable(name)) for name in NAMES}


def _read(path: Path) -> str:
    from .documents.encoding import decode

    try:
        return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None


def _read_dotenv(path: Path) -> dict[str, str | None]:
    if not os.path.isfile(path):
        return {}
    # The plain parser never expands ${NAME}, which could copy a key into an address.
    from dotenv.parser import parse_stream

    values: dict[str, str | None] = {}
    for line in parse_stream(io.StringIO(_read(path))):
        if line.key and line.value is not None:
            values[line.key.upper()] = line.value
        elif line.error or line.key:
            for name in map(variable, NAMES):
                if name in line.original.string.upper():
                    raise UsageError(f"Cannot read {name} in {path}. Write it as {name}=value.")
    return values


def _read_toml(path: Path) -> dict[str, object]:
    if not os.path.isfile(path):
        return {}
    import tomllib

    try:
        values = tomllib.loads(_read(path))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(
            f"{path} is not valid TOML: {error}. Write each line as name = 'text' or name = 12."
        ) from None
    _refuse_unknown(values, str(path))
    return values


def _refuse_unknown(values: Mapping[str, object], origin: str) -> None:
    for name in values:
        if name not in NAMES:
            from difflib import get_close_matches

            close = get_close_matches(name.lower().removeprefix(f"{APP}_"), NAMES, 1)
            hint = f"Did you mean {close[0]}?" if close else f"Known: {', '.join(NAMES)}."
            raise UsageError(f"Unknown setting {name!r} in {origin}. {hint}")


def _convert(name: str, given: _Given) -> Any:
    if given.value is None:
        return None
    try:
        return _parse(name, given.value)
    except ValueError as error:
        shown = "" if name.endswith(("_key", "_url")) else f", not {given.value!r}"
        spelled = variable(name) if given.origin in ("environment", ".env") else name
        raise UsageError(f"{spelled} ({given.origin}) must be {error}{shown}.") from None


def _parse(name: str, value: object) -> object:
    """Return the typed value, or raise ValueError with what it must be."""
    declared, text = _FIELDS[name].type, str(value)
    kinds = get_args(declared) or (declared,)
    if get_origin(declared) is Literal:
        if text.lower() not in kinds:
            raise ValueError(f"one of {', '.join(get_args(declared))}")
        return text.lower()
    if declared is bool:
        if text.lower() not in _SWITCH:
            raise ValueError("true or false")
        return _SWITCH[text.lower()]
    if int in kinds or float in kinds:
        return _number(text, int if int in kinds else float, _FIELDS[name].metadata["zero"])
    if name == "outline" and isinstance(value, Path):  # Never so from a variable or a .env file.
        return read_outline_file(value)
    if name in _LONGEST and isinstance(value, str):
        return text
    if not isinstance(value, str | Path) or not text.isprintable():
        raise ValueError("one line of text (quote a Windows path with ' and not with \")")
    if Path in kinds:
        return Path(os.path.expanduser(text)).absolute()
    if name.endswith("_key") and (not text.isascii() or " " in text):
        raise ValueError("the key alone, without spaces or typographic quotation marks")
    if name.endswith("_url") and not _is_address(text):
        raise ValueError("an address such as http://localhost:8080/v1")
    return text.rstrip("/") if name.endswith("_url") else text


def _number(text: str, kind: type[int] | type[float], zero: bool) -> float:
    try:
        number = kind(text)
    except ValueError:
        number = math.nan
    if not (0 < number < 1e15 or (zero and number == 0)):
        example = "a whole number" if kind is int else "a number, such as 2.5,"
        raise ValueError(f"{example} {'of 0 or more' if zero else 'above 0'}")
    return number


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        usable = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return usable and parts.scheme in ("http", "https") and " " not in text
