"""The base of every reply, which accepts the harmless slips that models make."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from ....ontology.text import one_line

_NUMBER = re.compile(r"-?\d{1,9}", re.ASCII)
_CITATION_MARK = re.compile(r"\s*[\[【]\d{1,3}(?:\s*[,;–-]\s*\d{1,3})*[\]】]")
_PLACEHOLDERS = frozenset({"", "...", "null", "none", "n/a"})


def _without_docstring(schema: dict[str, Any]) -> None:
    """Keep docstrings out of the schema: the prompt describes the reply, and they cost tokens."""
    schema.pop("description", None)


class Reply(BaseModel):
    """A model's reply, or a part of one. An optional field that is invalid takes its default."""

    model_config = ConfigDict(
        json_schema_extra=_without_docstring, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(
        cls, value: object, handler: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        try:
            return handler(value)
        except ValidationError:
            field = cls.model_fields[info.field_name or ""]
            if field.is_required():
                raise
            return field.get_default(call_default_factory=True)


@dataclass(frozen=True)
class AtMost:
    """Bounds a list. The schema stops a small model that repeats itself, and a surplus is cut."""

    count: int

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> Any:
        return AfterValidator(self._cut).__get_pydantic_core_schema__(kind, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return handler(schema) | {"maxItems": self.count}

    def _cut(self, items: list[object]) -> list[object]:
        return items[: self.count]


def _numbers(value: object) -> list[int]:
    """Read 3, "3", "[3], [4]" and [[3], "S4"] alike."""
    if isinstance(value, list):
        return [number for item in cast("list[object]", value) for number in _numbers(item)]
    if isinstance(value, float) and value.is_integer():
        return [int(value)]
    if isinstance(value, int | str):
        return [int(digits) for digits in _NUMBER.findall(str(value))]
    return []


def _number(value: object) -> int | None:
    return next(iter(_numbers(value)), None)


def _text(value: str) -> str:
    text = one_line(_CITATION_MARK.sub("", value))
    return "" if text.casefold() in _PLACEHOLDERS else text


def _optional_text(value: str | None) -> str | None:
    return _text(value or "") or None


def _word(value: object) -> object:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


Numbers = Annotated[list[int], BeforeValidator(_numbers), AtMost(40)]
Number = Annotated[int | None, BeforeValidator(_number)]
Text = Annotated[str, AfterValidator(_text)]
OptionalText = Annotated[str | None, AfterValidator(_optional_text)]
AnyCase = BeforeValidator(_word)
"""Lets a closed set of words accept "Source quality" for `source_quality`."""


def weight(grade: float) -> float:
    """Turn a grade from 1 to 3, which models give more reliably than a share, into a share."""
    return round(0.3 * min(max(grade, 1), 3), 2)
