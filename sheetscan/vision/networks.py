"""Runs the trained models."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from sheetscan.vision.arrays import Array

MODELS = Path(__file__).with_name("models")


@cache
def _session(name: str) -> Any:
    options = onnxruntime.SessionOptions()
    # The networks are too small to gain from threads; batches use one process a core instead.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    model = (MODELS / f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def run(name: str, views: list[Array]) -> Array:
    """A model's raw outputs for views of one size; `labels` says what they mean."""
    return np.asarray(_session(name).run(None, {"views": np.stack(views)})[0])


def glance_at_boxes(views: list[Array]) -> tuple[Array, Array]:
    """The reader's outputs for all boxes of a sheet, and the sheet's context."""
    output, context = _session("boxes").run(None, {"views": np.stack(views)})
    return output, context


def examine_boxes(pairs: Array, context: Array) -> Array:
    """The examiner's logits of state, for paired views of some boxes of that sheet."""
    feeds = {"views": np.ascontiguousarray(pairs), "context": context[None]}
    return np.asarray(_session("examiner").run(None, feeds)[0])
