"""The Searcher: from one query to stored sources, quotes and statements."""
