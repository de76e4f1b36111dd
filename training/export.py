"""Writes a trained network as ONNX, with its convolutions in 8 bits."""

import tempfile
import warnings
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnx.numpy_helper import from_array, to_array
from onnxruntime import quantization
from onnxruntime.quantization.shape_inference import quant_pre_process
from torch import nn

from sheetscan.vision.arrays import Array
from training.exact_sums import make_sums_exact
from training.pixel_groups import group_pixels

_AXES = {"views": {0: "n", 1: "height", 2: "width"}, "boxes": {1: "tokens"}, "first_look": {0: "n"}}
_LARGE_MATRIX = 50_000  # bytes


class _Feeds:
    def __init__(self, feeds: list[dict[str, Array]]) -> None:
        self._feeds = iter(feeds)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._feeds, None)


def export(network: nn.Module, feeds: list[dict[str, Array]], path: Path) -> None:
    """`feeds` are typical inputs, which give each layer's range. This ends the training."""
    group_pixels(network.eval().first_layer())
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exported, prepared, quantized = (str(Path(scratch) / f"{n}.onnx") for n in range(3))
        torch.onnx.export(
            network,
            tuple(torch.tensor(array) for array in feeds[0].values()),
            exported,
            input_names=list(feeds[0]),
            dynamic_axes={name: _AXES[name] for name in feeds[0]},
            opset_version=17,
            dynamo=False,
        )
        quant_pre_process(exported, prepared, skip_symbolic_shape=True)
        nodes = [
            node.name
            for node in onnx.load(prepared).graph.node
            if node.op_type in ("Conv", "Relu", "Add", "Resize")
            and node.name.startswith(network.EIGHT_BITS)
        ]
        quantization.quantize_static(
            prepared,
            quantized,
            _Feeds(feeds),
            per_channel=True,
            reduce_range=True,  # 7-bit weights cannot overflow on processors without VNNI
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_quantize=nodes,
            extra_options={"CalibMovingAverage": getattr(network, "TYPICAL_RANGES", False)},
        )
        fuse(quantized, path)


def fuse(source: str, path: Path) -> None:
    """With the fusions that hold on every processor already made, it loads in half the time."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
    model = onnx.load(path)
    make_sums_exact(model.graph)
    _halve_matrices(model.graph)
    # Older runtimes refuse the newer sets of operators that it names without using them.
    domains = {node.domain for node in model.graph.node}
    used = [each for each in model.opset_import if each.domain in domains]
    del model.opset_import[:]
    model.opset_import.extend(used)
    onnx.save(model, path)


def _halve_matrices(graph: onnx.GraphProto) -> None:
    """Stores them in 16 bits, for a smaller download. The runtime widens them as it loads."""
    for matrix in graph.initializer:
        if matrix.data_type == onnx.TensorProto.FLOAT and len(matrix.raw_data) > _LARGE_MATRIX:
            name, stored = matrix.name, f"{matrix.name}.half"
            matrix.CopyFrom(from_array(to_array(matrix).astype("f2"), stored))
            widen = onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)
