"""Readers that turn a user's file into a page of normalised text."""
