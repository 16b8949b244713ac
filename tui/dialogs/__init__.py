"""The dialogs that screens and tabs open."""
