"""Makes a network's 8-bit sums round alike on every processor, and in the browser.

Each of them rounds `a * r + b * s` to a whole number, with floats taken in its own order. A sum
near a half can go either way, and one such value moves the box that the next network is shown.
With `r` and `s` as fractions of one odd number, no sum comes near a half.
"""

import numpy as np
import onnx
from onnx.numpy_helper import from_array, to_array

DENOMINATOR = 4095
"""A sum stays 1 / 8190 from a half, which is more than 32-bit floats err by below 256."""
_TERM_SCALES, _SUM_SCALE = (1, 4), 6  # among the inputs of a QLinearAdd


def make_sums_exact(graph: onnx.GraphProto) -> None:
    constants = {each.name: each for each in graph.initializer}
    for node in graph.node:
        if node.op_type != "QLinearAdd":
            continue
        step = float(to_array(constants[node.input[_SUM_SCALE]])) / DENOMINATOR
        for place in _TERM_SCALES:
            scale = round(float(to_array(constants[node.input[place]])) / step) * step
            node.input[place] = f"{node.output[0]}.{place}"  # other layers keep the old scale
            constants[node.input[place]] = from_array(np.array(scale, "f"), node.input[place])
    used = {name for node in graph.node for name in node.input}
    del graph.initializer[:]
    graph.initializer.extend(each for name, each in constants.items() if name in used)
