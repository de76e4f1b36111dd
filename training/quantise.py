"""Turns the box reader into 8 bits, which makes it twice as fast."""

import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization
from onnxruntime.quantization.shape_inference import quant_pre_process

from sheetscan.vision.arrays import Array

_SHEETS = 40


class _Feeds:
    def __init__(self, shard: Path) -> None:
        self._sheets = iter(np.load(shard, mmap_mode="r")["view"][:_SHEETS])

    def get_next(self) -> dict[str, Array] | None:
        views = next(self._sheets, None)
        return None if views is None else {"views": np.array(views)}


def quantise(model: Path, shard: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        prepared = str(Path(scratch) / "prepared.onnx")
        quant_pre_process(str(model), prepared, skip_symbolic_shape=True)
        body = [
            node.name
            for node in onnx.load(prepared).graph.node
            if node.name.startswith("/body") and node.op_type in ("Conv", "Relu", "Add")
        ]
        quantization.quantize_static(
            prepared,
            str(model),
            _Feeds(shard),
            per_channel=True,
            reduce_range=True,  # 7-bit weights cannot overflow on processors without VNNI
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_quantize=body,
        )
