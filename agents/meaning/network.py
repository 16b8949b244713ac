"""Runs one ONNX model on pairs of texts."""

# Neither library has complete type hints.
# pyright: reportMissingTypeStubs=false, reportUnknownMemberType=false
# pyright: reportUnknownVariableType=false, reportUnknownArgumentType=false

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ...ontology.errors import GraphResearcherError

_MAX_TOKENS = 512
_REMEMBERED = 4096
# Sequences run side by side, each on one core and without padding. So a score does not depend
# on what else is in its batch, as it would with 8-bit activations.
_THREADS = min(8, os.cpu_count() or 1)
_CORES = ThreadPoolExecutor(_THREADS, "meaning")


@dataclass(frozen=True)
class Output:
    """A model's logits, with the index and offsets of each token of the second text."""

    logits: NDArray[np.float32]
    tokens: NDArray[np.int32]


class Network:
    """A model and its tokenizer, loaded on first use. A pair that it has just seen is not rerun.

    With `shares_cores` one sequence may use all idle cores, for a large model that is often
    asked about a single pair.
    """

    def __init__(self, folder: Path, *, shares_cores: bool = False) -> None:
        self._folder = folder
        self._threads = _THREADS if shares_cores else 1
        self._lock = threading.Lock()
        self._loaded: tuple[Any, Any] | None = None
        self._run_once = lru_cache(_REMEMBERED)(self._run)

    def prepare(self) -> None:
        """Load it in the background. If that fails, its first use says why."""
        _CORES.submit(self._load)

    def run(self, pairs: Sequence[tuple[str, str]]) -> list[Output]:
        """Return the output for each pair. A pair that is too long loses the longer text's end."""
        # The longest go first, so that no core is left to finish one of them alone.
        distinct = sorted(set(pairs), key=lambda pair: -len(pair[0]) - len(pair[1]))
        outputs = dict(zip(distinct, _CORES.map(self._run_once, distinct), strict=True))
        return [outputs[pair] for pair in pairs]

    def _run(self, pair: tuple[str, str]) -> Output:
        tokenizer, session = self._load()
        encoding = tokenizer.encode(*pair)
        inputs = {"ids": encoding.ids, "types": encoding.type_ids}
        (logits,) = session.run(None, {k: np.array([v], np.int64) for k, v in inputs.items()})
        places = enumerate(zip(encoding.sequence_ids, encoding.offsets, strict=True))
        tokens = [(index, *span) for index, (text, span) in places if text == 1]
        return Output(logits, np.array(tokens, np.int32))

    def _load(self) -> tuple[Any, Any]:
        with self._lock:
            if self._loaded is None:
                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = self._threads
                options.add_session_config_entry("session.intra_op.allow_spinning", "0")
                # Both would keep memory for each length of input.
                options.enable_cpu_mem_arena = options.enable_mem_pattern = False
                try:
                    tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
                    session = onnxruntime.InferenceSession(self._folder / "model.onnx", options)
                except Exception as error:  # Both libraries raise bare exceptions.
                    raise GraphResearcherError(
                        f"The local model in {self._folder} is damaged ({error}). Run "
                        "`graphresearcher models remove`, then `graphresearcher models install`."
                    ) from None
                tokenizer.no_padding()
                tokenizer.enable_truncation(_MAX_TOKENS)
                self._loaded = tokenizer, session
            return self._loaded
