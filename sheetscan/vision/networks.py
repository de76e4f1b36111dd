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


def glance_at_boxes(views: list[Array]) -> tuple[Array, Array]:
    """The 8-bit reader's outputs for all boxes of a sheet, and the sheet's context."""
    feeds = {"views": np.stack(views), "context": np.full(READER_CONTEXT, -1, np.float32)}
    output, context = _session("boxes-quick").run(None, feeds)
    return output, context


def study_boxes(views: list[Array], context: Array) -> Array:
    """The exact reader's outputs for some boxes of that sheet."""
    feeds = {"views": np.stack(views), "context": context}
    return np.asarray(_session("boxes").run(["output"], feeds)[0])
