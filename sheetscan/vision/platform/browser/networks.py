"""Runs the trained networks with ONNX Runtime's WebAssembly build."""

from typing import Any

import browser_platform
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

# ONNX's numbers for the types of element.
_TYPES = {1: "float32", 2: "uint8", 3: "int8", 6: "int32", 7: "int64", 9: "bool", 11: "float64"}
_NUMBERS = {np.dtype(name): number for number, name in _TYPES.items()}


def run(name: str, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
    tensors = [
        [key, _NUMBERS[array.dtype], array.shape, array.tobytes()] for key, array in inputs.items()
    ]
    return [
        np.frombuffer(data, _TYPES[number]).reshape(shape).copy()
        for number, shape, data in browser_platform.runNetwork(name, to_js(tensors)).to_py()
    ]
