"""Parses figures in text, and checks a sentence's figures against its quotes."""
