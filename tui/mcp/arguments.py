"""The types of the tools' arguments, with the descriptions that the assistant reads."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Research = Annotated[
    str | None, Field(description="A research's name or the start of its id. Default: the latest.")
]
Docs = Annotated[
    Sequence[str],
    Field(description="Search only these files or folders within the server's. Default: all."),
]
Name = Annotated[str | None, Field(description="A name to find the research by.")]
Draft = Annotated[str, Field(description="The draft's text, not the name of a file.")]
Depth = Literal["quick", "standard", "deep"] | None
Words = Annotated[int | None, Field(description="The report's length. Default: by the depth.")]
Outline = Annotated[str | None, Field(description="The report's headings, one a line. Not a file.")]
Instructions = Annotated[str | None, Field(description="How to write: audience, tone, tables.")]
# Desktop clients give up on a call after about 60 seconds, whatever progress it reports.
Wait = Annotated[
    float, Field(ge=0, le=45, description="The most seconds to wait for the research to end.")
]


class SourceChoice(BaseModel):
    """Where and when to look, within what the server allows."""

    # A misspelt limit must not be ignored.
    model_config = ConfigDict(extra="forbid")

    search: list[str] = Field(
        default=[], description="Back ends, of those in the server's instructions."
    )
    urls: list[str] = Field(default=[], description="Public web pages or DOIs to read.")
    sites: list[str] = Field(default=[], description="Use only these hosts and those below them.")
    exclude_sites: list[str] = Field(default=[], description="Never use these hosts.")
    since: str | None = Field(
        default=None, description="2024, 2024-05, 2024-05-02 or an age such as 30d."
    )
    until: str | None = Field(default=None, description="Likewise, the latest date of publication.")


Sources = SourceChoice | None
