"""The errors that are meant for the user: each message says what to do next."""


class GraphResearcherError(Exception):
    """Something failed, and the message explains it without a traceback."""


class UsageError(GraphResearcherError):
    """The request or a setting is wrong, so nothing was started."""
