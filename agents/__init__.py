"""The four agents and what they work with."""
