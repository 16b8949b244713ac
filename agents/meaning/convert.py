"""Makes a runnable ONNX model from a checkpoint, without PyTorch.

The makers publish safetensors. `graphs/` holds each model's graph with its weights left out, and
they are filled in here by name.
"""

# The libraries have incomplete type hints.
# pyright: reportMissingTypeStubs=false, reportUnknownMemberType=false
# pyright: reportUnknownVariableType=false, reportUnknownArgumentType=false

import logging
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import onnxruntime
from onnxruntime.quantization import quantize_dynamic
from safetensors import safe_open

from .catalog import Model

_GRAPHS = Path(__file__).with_name("graphs")


def convert(model: Model, checkpoint: Path, target: Path) -> None:
    """Write `model.onnx` into `target`, with its weights in a file that is mapped into memory."""
    with TemporaryDirectory(dir=target) as scratch:
        filled, runnable = Path(scratch, "filled.onnx"), target / "model.onnx"
        folded = Path(scratch, "folded.onnx") if model.quantised else runnable
        _fill(_GRAPHS / f"{model.task}.onnx", checkpoint, filled)
        _fold_constants(filled, folded)
        if model.quantised:
            # It advises, through the root logger, the folding that has just been done.
            logging.getLogger().addHandler(logging.NullHandler())
            quantize_dynamic(
                folded,
                runnable,
                op_types_to_quantize=["MatMul"],
                per_channel=True,
                reduce_range=True,  # Full 8-bit products overflow on CPUs without VNNI.
                use_external_data_format=True,
            )


def _fill(graph: Path, checkpoint: Path, target: Path) -> None:
    model = onnx.load(graph)
    with safe_open(checkpoint, "numpy") as weights:
        names = set(weights.keys())
        for tensor in model.graph.initializer:
            if (name := tensor.name.removeprefix("model.")) in names:
                dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type)
                tensor.raw_data = weights.get_tensor(name).astype(dtype, copy=False).tobytes()
    onnx.save(model, target, save_as_external_data=True)


def _fold_constants(source: Path, target: Path) -> None:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(target)
    options.add_session_config_entry(
        "session.optimized_model_external_initializers_file_name", f"{target.name}.data"
    )
    options.add_session_config_entry("session.disable_prepacking", "1")
    onnxruntime.InferenceSession(source, options)
