"""The earlier place of `store.graph.evidence.source_id`."""

from ..graph.evidence import document_id, source_id

__all__ = ["document_id", "source_id"]
