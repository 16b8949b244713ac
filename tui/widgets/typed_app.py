"""Typed access to a widget's app."""

from typing import Any, cast

from textual.app import App
from textual.dom import DOMNode


def app_of(node: DOMNode) -> App[object]:
    """Return `node.app`, which Textual leaves without a full type."""
    return cast(Any, node).app
