"""Timelines and charts as SVG.

Horizontal positions are percentages, so a picture fits any width while its text keeps its size.
"""
