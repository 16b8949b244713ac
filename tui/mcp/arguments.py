"""The types of the tools' arguments, with the descriptions that the assistant reads."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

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
# Desktop clients give up on a call after about 60 seconds, whatever progress it reports.
Wait = Annotated[
    float, Field(ge=0, le=45, description="The most seconds to wait for the research to end.")
]
