"""The tabs of an open research."""
