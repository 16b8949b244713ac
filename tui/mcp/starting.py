"""Creates the research that a tool's arguments describe, within the server's scope."""

from dataclasses import dataclass, replace

from ...agents.session.session import Session
from ...agents.settings import Settings
from .arguments import Docs, Name, Sources
from .scope import Scope


@dataclass(frozen=True)
class Opened:
    """A session that has yet to run, and what the assistant should know about its sources."""

    session: Session
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Starter:
    """The server's settings and scope. Its methods block, so call them in a thread."""

    settings: Settings
    scope: Scope

    def research(
        self, question: str, docs: Docs, name: Name, sources: Sources, **options: object
    ) -> Opened:
        """Create the research of a question. The `options` that are given replace settings."""
        settings = replace(self.settings, **{key: one for key, one in options.items() if one})
        chosen = self.scope.select(docs, sources, question)
        return Opened(Session.start(settings, question, chosen.places, name=name), chosen.notices)

    def check(self, draft: str, docs: Docs, name: Name, sources: Sources) -> Opened:
        """Create the research that checks a draft."""
        chosen = self.scope.select(docs, sources)
        session = Session.check(self.settings, draft, chosen.places, name=name)
        return Opened(session, chosen.notices)

    def reopen(self, research_id: str) -> Opened:
        """Open a research, unless it searches anything outside the scope."""
        session = Session.open(self.settings, research_id)
        try:
            self.scope.require_within(session.places)
        except BaseException:
            session.close()
            raise
        return Opened(session)
