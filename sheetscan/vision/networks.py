"""Runs the trained models."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from sheetscan.vision.arrays import Array
from sheetscan.vision.labels import READER_CONTEXT

_MODELS = Path(__file__).with_name("models")


@cache
def _session(name: str) -> Any:
    options = onnxruntime.SessionOptions()
    # The networks are too small to gain from threads; batches use one process a core instead.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    model = (_MODELS / f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def run(name: str, views: list[Array]) -> Array:
    """A model's raw outputs for views of one size; `labels` says what they mean."""
    return np.asarray(_session(name).run(None, {"views": np.stack(views)})[0])


def read_boxes(views: list[Array], context: Array | None = None) -> tuple[Array, Array]:
    """Raw outputs, and the sheet's context, which a second look at some of its boxes needs."""
    context = np.full(READER_CONTEXT, -1, np.float32) if context is None else context
    output, context = _session("boxes").run(None, {"views": np.stack(views), "context": context})
    return output, context
