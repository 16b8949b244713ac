"""A format-neutral manuscript, and one writer for each file format."""
