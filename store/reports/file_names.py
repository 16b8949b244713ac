"""Names for local files that tell a reader nothing about the author's machine."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from ...ontology.records import Source
from ...ontology.text import one_line
from ..graph import Graph

# The folders of an absolute path. A folder's name can hold spaces, so this errs towards hiding.
_FOLDERS = re.compile(
    r"""(?<![\w/\\:.])(?:file:/+|~?/|[A-Za-z]:[\\/]|\\\\)(?=\S)(?:[^/\\:;'"\n]+[/\\]+)+"""
)


def is_file(url: str) -> bool:
    """Say whether an address is that of a local file."""
    return url.lower().startswith("file:")


def file_names(urls: Iterable[str]) -> dict[str, str]:
    """Return the name of each local file among the addresses.

    Files of the same name get as many of their folders as it takes to tell them apart.
    """
    paths = {url: _parts(url) for url in urls if is_file(url)}
    uses = Counter(path[-size:] for path in paths.values() for size in range(1, len(path) + 1))

    def name(path: tuple[str, ...]) -> str:
        endings = (path[-size:] for size in range(1, len(path)))
        return one_line("/".join(next((one for one in endings if uses[one] == 1), path)))

    return {url: name(path) for url, path in paths.items()}


def source_file_names(graph: Graph) -> Mapping[str, str]:
    """Return the present name of each source that is a local file, by the source's id."""

    def read() -> dict[str, str]:
        urls = {one.id: one.moved_to or one.url for one in graph.search_nodes(Source)}
        names = file_names(urls.values())
        return {source: names[url] for source, url in urls.items() if url in names}

    return graph.reader.derived("file names", [Source], read)


def without_paths(message: str) -> str:
    """Return a message, such as an error, with each absolute path cut to its last name."""
    return _FOLDERS.sub("", message)


def _parts(url: str) -> tuple[str, ...]:
    return tuple(map(unquote, filter(None, url[len("file:") :].split("/"))))
