"""Runs the trained networks."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights")


@cache
def _session(name: str) -> Any:
    # Left on, it keeps a device id and a database of events in the user's home folder.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows has its own, which ignores the variable
    options = onnxruntime.SessionOptions()
    # The networks are too small to gain from threads; batches use one process a core instead.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    model = (WEIGHTS / f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def run(name: str, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
    """The outputs of `weights/NAME.onnx`, for contiguous uint8 and float32 inputs."""
    return list(_session(name).run(None, inputs))
