"""The ways in which a service or a page can fail."""

from ...ontology.errors import GraphResearcherError


class ServiceError(GraphResearcherError):
    """A request failed after its retries. `fatal` says that the next one would fail too."""

    def __init__(self, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal


class NotFound(ServiceError):
    """The service has no record under this name."""


class FetchError(GraphResearcherError):
    """A page could not be read. The message is the reason, as a clause."""


class Gone(FetchError):
    """The site itself says that the page does not exist."""


class Forbidden(FetchError):
    """The page must not be read, by us or by a service on our behalf."""


class PrivateAddress(Forbidden):
    """The address is not on the public internet."""
