"""Builds timelines: dated accounts of events, merged across sources."""
