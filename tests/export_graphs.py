"""Exports the local models' ONNX graphs, without their weights, into `agents/meaning/graphs/`.

Run it after changing a model. It needs torch, transformers and onnxscript, which the product does
not: `python tests/export_graphs.py NAME CHECKPOINT_FOLDER`.
"""

import sys
from pathlib import Path

import torch
import transformers
from safetensors import safe_open

GRAPHS = Path(__file__).parents[1] / "agents/meaning/graphs"


class Logits(torch.nn.Module):
    """Takes one unpadded sequence, and returns its logits as one array."""

    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, ids, types):
        output = self.model(input_ids=ids, token_type_ids=types)
        if "logits" in output:
            return output.logits[0]
        return torch.cat([output.start_logits, output.end_logits])


def export(name, checkpoint):
    kind = transformers.AutoConfig.from_pretrained(checkpoint).architectures[0]
    model = getattr(transformers, kind).from_pretrained(
        checkpoint, attn_implementation="eager", dtype=torch.float32
    )
    # Half of each model is its table of tokens, which loses nothing that matters in 16 bits.
    model.get_input_embeddings().half().register_forward_hook(lambda _, __, rows: rows.float())
    example = torch.full((1, 24), 100), torch.zeros((1, 24), dtype=torch.long)
    length = {1: torch.export.Dim("length", max=512)}
    exported = torch.onnx.export(
        Logits(model).eval(), example, dynamic_shapes=(length, length), dynamo=True, optimize=False
    ).model_proto
    weights = set(safe_open(Path(checkpoint, "model.safetensors"), "numpy").keys())
    for tensor in exported.graph.initializer:
        if tensor.name.removeprefix("model.") in weights:
            tensor.ClearField("raw_data")
    graph = exported.graph
    graph.ClearField("value_info")
    inner = [node for function in exported.functions for node in function.node]
    # Metadata holds stack traces, with paths.
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer, *inner):
        part.ClearField("metadata_props")
    (GRAPHS / f"{name}.onnx").write_bytes(exported.SerializeToString())


if __name__ == "__main__":
    export(*sys.argv[1:])
