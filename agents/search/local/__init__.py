"""The back end for local files, on a full-text index."""
