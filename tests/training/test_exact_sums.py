import numpy as np
import pytest

from sheetscan.vision.platform.networks import WEIGHTS

onnx = pytest.importorskip("onnx")

from training.exact_sums import make_sums_exact  # noqa: E402


def _ratios(graph):
    constants = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    sums = [node.input for node in graph.node if node.op_type == "QLinearAdd"]
    return np.array(
        [[float(constants[s[n]]) / float(constants[s[6]]) for n in (1, 4)] for s in sums]
    )


def _nearest_to_a_half(graph):
    terms = np.mgrid[-128:256, -128:256].reshape(2, -1)
    return np.abs(_ratios(graph) @ terms % 1 - 0.5).min()


@pytest.mark.parametrize("path", sorted(WEIGHTS.glob("*.onnx")), ids=lambda path: path.stem)
def test_no_sum_of_a_shipped_network_comes_near_a_half(path):
    assert _nearest_to_a_half(onnx.load(path).graph) > 8e-5


def test_sums_are_moved_off_the_halves_and_hardly_change():
    scales = {"a": 0.013, "b": 0.04171, "sum": 0.026}
    constants = [onnx.numpy_helper.from_array(np.float32(s)[...], n) for n, s in scales.items()]
    node = onnx.helper.make_node("QLinearAdd", ["x", "a", "", "y", "b", "", "sum", ""], ["z"])
    graph = onnx.helper.make_graph([node], "sum", [], [], constants)
    before = _ratios(graph)
    assert _nearest_to_a_half(graph) < 1e-5
    make_sums_exact(graph)
    assert _nearest_to_a_half(graph) > 8e-5
    assert _ratios(graph) == pytest.approx(before, abs=2e-4)
