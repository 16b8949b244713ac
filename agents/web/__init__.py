"""Requests to the web: the client for services, the page fetcher, Crossref and Wayback."""
