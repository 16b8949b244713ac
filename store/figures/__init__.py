"""Figures in text: how they are read, and whether quotes hold those of a sentence."""
