"""A person's edits to the report, by keys or through a Markdown file."""
