"""Reads a PDF, or a scan, from the places of its printed lines."""
