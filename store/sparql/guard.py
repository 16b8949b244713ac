"""The earlier place of `store.sandbox.guard.InvalidQueryError`."""

from ..sandbox.guard import InvalidQueryError

__all__ = ["InvalidQueryError"]
