"""A copy of an open research, through which another process can read and write it.

The owner stays the only one to save. The replica reads its own store, takes the owner's write lock
for each transaction, and has the owner save the update. The owner sends its own updates in return.
Messages keep their order, so a replica that has been granted the lock is up to date.
"""

import shutil
import uuid
from collections.abc import Callable, Generator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from pyoxigraph import Store

from ..ontology.errors import GraphResearcherError
from .manager import GraphManager
from .snapshots import copy_store
from .transaction import Commit


@dataclass(frozen=True)
class Lock:
    """The replica asks for the write lock, or gives it back."""

    wanted: bool


@dataclass(frozen=True)
class Update:
    """A transaction for the other side to apply."""

    text: str
    commit: Commit


@dataclass(frozen=True)
class Reply:
    """The owner has granted the lock or saved the update, unless there is an error."""

    error: str | None = None


Send = Callable[[Lock | Update | Reply], None]


class Primary:
    """The owner's side. Use it from one thread. `send` must not block.

    Attributes:
        path: The store for the `Replica` to open.
    """

    def __init__(self, graph: GraphManager, folder: Path, send: Send) -> None:
        self.path = folder / uuid.uuid4().hex
        self._graph, self._send = graph, send
        self._lock = ExitStack()
        with graph.write_lock():
            copy_store(graph.reader, self.path)
            graph.on_save = lambda text, commit: send(Update(text, commit))

    def receive(self, message: Lock | Update) -> None:
        """Do what the replica asks."""
        if isinstance(message, Update):
            try:
                self._graph.replay(message.text, message.commit)
            except GraphResearcherError as error:
                self._send(Reply(str(error)))
            else:
                self._send(Reply())
        elif message.wanted:
            self._lock.enter_context(self._graph.write_lock())
            self._send(Reply())
        else:
            self._lock.close()

    def close(self) -> None:
        """Stop sending, and release the lock if the replica ended inside a transaction."""
        self._graph.on_save = None
        self._lock.close()


class Replica(GraphManager):
    """The other process's graph. Closing it deletes its store."""

    def __init__(self, path: Path, research_id: str, send: Send) -> None:
        super().__init__(Store(path), research_id)
        self._path, self._send = path, send
        self._replies: SimpleQueue[Reply] = SimpleQueue()
        self._failure: str | None = None

    def receive(self, message: Update | Reply) -> None:
        """Take a message from the owner. Call it from one thread, which makes no transactions."""
        if isinstance(message, Reply):
            self._replies.put(message)
            return
        try:
            self.replay(message.text, message.commit)
        except GraphResearcherError as error:
            self._failure = str(error)

    def close(self) -> None:
        """Fail any transaction that waits for the owner, and delete the store."""
        self._failure = "The research has been closed."
        self._replies.put(Reply(self._failure))
        self.reader.release()
        shutil.rmtree(self._path, ignore_errors=True)

    @contextmanager
    def write_lock(self) -> Generator[None]:
        """Hold the owner's lock as well as this process's."""
        with self._writing:
            try:
                self._ask(Lock(wanted=True))
                yield
            finally:
                self._send(Lock(wanted=False))

    def _save(self, update: str, commit: Commit) -> None:
        self._ask(Update(update, commit))
        try:
            self._apply(update, commit)
        except GraphResearcherError as error:
            self._failure = str(error)
            raise

    def _ask(self, request: Lock | Update) -> None:
        # A replica that has missed an update would compute wrong ones, so it writes no more.
        if not self._failure:
            self._send(request)
            if error := self._replies.get().error:
                raise GraphResearcherError(error)
        if self._failure:
            raise GraphResearcherError(self._failure)
