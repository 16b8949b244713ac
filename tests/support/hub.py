"""A loopback model hub with two small models, and `models install` as a command to kill."""

import hashlib
import os
import shutil
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch

from graphresearcher.agents.meaning import catalog
from graphresearcher.agents.meaning.catalog import File, Model
from tests.support.kills import traced

_SHAPE = (512, 1024)


@contextmanager
def serving(content_of, cut_first_at=None):
    """Serve `content_of(path)` as the hub, with ranges. Yields each request's path and start."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            content, start = content_of(self.path), int(self.headers.get("Range", "bytes=0-")[6:-1])
            asked.append((self.path, start))
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(content) - start))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(content[start : cut_first_at if len(asked) == 1 else None])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with patch.dict(os.environ, HF_ENDPOINT=f"http://127.0.0.1:{server.server_port}"):
            yield asked
        server.shutdown()


class Install:
    """The scenario of `models install`. The download and the conversion are the real ones."""

    arguments = ("models", "install")

    def __init__(self, folder, files, asked):
        self._folder, self._asked = folder, asked
        weights, tokenizer = (
            File(name, len(content), hashlib.sha256(content).hexdigest())
            for name, content in files.items()
        )
        same = {"revision": "0" * 40, "weights": weights, "tokenizer": tokenizer}
        self._models = tuple(
            Model(task=task, repository=f"test/{task}", quantised=task == "relevance", **same)
            for task in ("relevance", "entailment")
        )
        self.prepare = partial(_use_models, self._models, _write_graphs(self._models))
        self.whole = traced(self.arguments, self.prepare)
        assert self.whole.status == 0, self.whole.output
        self._installed = _digests(folder)

    def reset(self):
        shutil.rmtree(self._folder)

    def check(self, killed, **_):
        """Raise AssertionError for half a model, a byte fetched twice, or a file left over."""
        left, wanted = _digests(self._folder), []
        for model in self._models:
            place = model.path(self._folder)
            if place.exists():
                own = {path for path in self._installed if path.parts[0] == place.name}
                assert all(left.get(path) == self._installed[path] for path in own), "Half a model."
                continue
            for file in (model.tokenizer, model.weights):
                path = Path(f"{place}.partial", file.name)
                if (size := path.stat().st_size if path.exists() else 0) < file.size:
                    wanted.append((f"/{model.repository}/resolve/{'0' * 40}/{file.name}", size))
        self._asked.clear()
        again = traced(self.arguments, self.prepare)
        assert again.status == 0, again.output
        assert self._asked == wanted, "It does not go on from what had been downloaded."
        different = {path for path, _ in _digests(self._folder).items() ^ self._installed.items()}
        assert not different, f"It ends otherwise than without the kill: {different}"


@contextmanager
def install():
    import numpy
    from safetensors.numpy import save

    weights = numpy.random.default_rng(0).standard_normal(_SHAPE, numpy.float32)
    files = {"model.safetensors": save({"weight": weights}), "tokenizer.json": b"{}"}
    folder = Path("models").absolute()
    with (
        serving(lambda path: files[path.rpartition("/")[2]]) as asked,
        patch.dict(os.environ, GRAPHRESEARCHER_LOCAL_MODELS=str(folder)),
    ):
        yield Install(folder, files, asked)


def _write_graphs(models):
    """Give each model a graph of one matrix, with its weights left out."""
    from onnx import TensorProto, helper, save

    graph = helper.make_graph(
        [helper.make_node("MatMul", ["in", "model.weight"], ["out"])],
        "small",
        [helper.make_tensor_value_info("in", TensorProto.FLOAT, [1, _SHAPE[0]])],
        [helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, _SHAPE[1]])],
        [TensorProto(name="model.weight", data_type=TensorProto.FLOAT, dims=_SHAPE)],
    )
    built = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    (folder := Path("graphs").absolute()).mkdir()
    for model in models:
        save(built, folder / f"{model.task}.onnx")
    return folder


def _use_models(models, graphs):
    from graphresearcher.agents.meaning import convert

    catalog.MODELS, convert._GRAPHS = models, graphs


def _digests(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest() for path in files}
