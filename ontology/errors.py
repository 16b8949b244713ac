"""Errors that are shown to the user. Each message says what to do next."""


class GraphResearcherError(Exception):
    """Something failed, and the message explains it without a traceback."""


class UsageError(GraphResearcherError):
    """The request or a setting is wrong, so nothing was started."""
