"""An 8-bit copy of the box reader, twice as fast, for the first look at every box."""

import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization
from onnxruntime.quantization.shape_inference import quant_pre_process

from sheetscan.vision.arrays import Array
from sheetscan.vision.labels import READER_CONTEXT

_SHEETS = 40


class _Feeds:
    def __init__(self, shard: Path) -> None:
        self._sheets = iter(np.load(shard, mmap_mode="r")["view"][:_SHEETS])

    def get_next(self) -> dict[str, Array] | None:
        views, context = next(self._sheets, None), np.full(READER_CONTEXT, -1, np.float32)
        return None if views is None else {"views": np.array(views), "context": context}


def quantise(models: Path, shard: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        prepared = str(Path(scratch) / "prepared.onnx")
        quant_pre_process(str(models / "boxes.onnx"), prepared, skip_symbolic_shape=True)
        body = [
            node.name
            for node in onnx.load(prepared).graph.node
            if node.name.startswith("/body") and node.op_type in ("Conv", "Relu", "Add")
        ]
        quantization.quantize_static(
            prepared,
            str(models / "boxes-quick.onnx"),
            _Feeds(shard),
            per_channel=True,
            reduce_range=True,  # 7-bit weights cannot overflow on processors without VNNI
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_quantize=body,
        )
