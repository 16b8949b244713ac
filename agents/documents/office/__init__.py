"""Readers of word processors' files, spreadsheets and slides."""
