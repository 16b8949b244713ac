"""The extractive engine, which needs no model."""
