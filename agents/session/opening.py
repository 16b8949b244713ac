"""Creates, opens and closes a research, and knows where it searches."""

from collections.abc import Sequence
from typing import Self

from ...ontology.records import SearchRun
from ...store import GraphManager, Workspace
from ..config import check_settings
from ..control import Control
from ..settings import Settings
from . import grid_requests, requests, runs
from .editor import Editor
from .grid_editor import GridEditor
from .places import Paths, Places
from .query_editor import QueryEditor

_NO_PLACES = Places()


class SessionBase:
    """A research that this process owns. `Session` adds the agents.

    Attributes:
        control: Pauses, proceeds and stops a run, from any thread.
        editor: Makes the user's rulings, from any thread.
        query_editor: Changes the queries likewise.
        grid_editor: Changes the grids likewise.
        folder: Holds the research's log and cache.
        chosen: Where the research searches, or None if it was imported.
        given: The places and limits given to `open`, until a request has taken them.
    """

    def __init__(
        self, graph: GraphManager, settings: Settings, places: Places | None, control: Control
    ) -> None:
        self.graph, self.settings, self.control = graph, settings, control
        self.workspace = Workspace(settings.home)
        self.folder = self.workspace.folder(graph.id)
        self.editor = Editor(graph)
        self.query_editor = QueryEditor(graph)
        self.grid_editor = GridEditor(graph)
        self.chosen = places
        self.given = _NO_PLACES

    @classmethod
    def start(
        cls,
        settings: Settings,
        question: str,
        places: Places = _NO_PLACES,
        *,
        docs: Paths = (),
        name: str | None = None,
        review_plan: bool = False,
    ) -> Self:
        """Create the research of a question. `docs` is short for places with those files."""
        places = Places.of(docs) if docs else places
        add = requests.question(question, settings, "research", places)
        return cls._create(settings, add, places, name, Control(review_plan=review_plan))

    @classmethod
    def check(
        cls,
        settings: Settings,
        draft: str,
        places: Places = _NO_PLACES,
        *,
        docs: Paths = (),
        name: str | None = None,
    ) -> Self:
        """Create the research that checks a draft's claims."""
        places = Places.of(docs) if docs else places
        add = requests.draft(draft, settings, places)
        return cls._create(settings, add, places, name, Control())

    @classmethod
    def compare(
        cls,
        settings: Settings,
        title: str | None,
        rows: Sequence[str],
        columns: Sequence[str],
        places: Places = _NO_PLACES,
        *,
        each_document: bool = False,
        name: str | None = None,
    ) -> Self:
        """Create the research that fills a grid."""
        add = grid_requests.grid(
            title, rows, columns, settings, places, each_document=each_document
        )
        return cls._create(settings, add, places, name, Control())

    @classmethod
    def timeline(
        cls,
        settings: Settings,
        subject: str,
        places: Places = _NO_PLACES,
        *,
        name: str | None = None,
    ) -> Self:
        """Create the research that puts a subject's events in order."""
        add = grid_requests.timeline(subject, settings, places)
        return cls._create(settings, add, places, name, Control())

    @classmethod
    def _create(
        cls,
        settings: Settings,
        add: requests.Adder,
        given: Places,
        name: str | None,
        control: Control,
    ) -> Self:
        check_settings(settings)
        places = given.checked(settings)
        workspace = Workspace(settings.home)

        def fill(graph: GraphManager) -> None:
            places.store(workspace.folder(graph.id))
            add(graph)

        return cls(workspace.create(name, fill), settings, places, control)

    @classmethod
    def open(
        cls,
        settings: Settings,
        research: str | None = None,
        places: Places = _NO_PLACES,
        *,
        docs: Paths = (),
    ) -> Self:
        """Open a research, with any change to its places and limits."""
        given = Places.of(docs) if docs else places
        workspace = Workspace(settings.home)
        folder = workspace.folder(workspace.find(research).id)
        chosen = Places.stored(folder)
        if changed := given.docs or given.names_web:
            chosen = (chosen.changed(given) if chosen else given).checked(settings)
        graph = workspace.open(folder.path.name)
        if chosen and changed:
            chosen.store(folder)
        searches = graph.search_nodes(SearchRun) if chosen is None else []
        if searches and all(search.backend == "tavily" for search in searches):
            chosen = Places(search=("tavily",))
        for run in graph.runs()[-1:]:
            settings = runs.inherited_settings(settings, run)
        opened = cls(graph, settings, chosen, Control())
        opened.given = given
        return opened

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Give up the research. A run that was never done is left as interrupted."""
        if not self.graph.read_only:
            self.graph.interrupt_runs()
        self.graph.close()

    @property
    def places(self) -> Places:
        """Where the research searches. An imported one has nothing named."""
        return self.chosen or _NO_PLACES
