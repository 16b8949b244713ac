"""Relevance, answer spans and entailment: by local models, or by plain word matching."""
