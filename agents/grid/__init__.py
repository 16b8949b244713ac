"""Fills grids: each cell is a small research of its own."""
