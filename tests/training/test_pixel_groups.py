import pytest

torch = pytest.importorskip("torch")

from training import architectures  # noqa: E402
from training.pixel_groups import group_pixels  # noqa: E402


@pytest.mark.parametrize(
    "network", [architectures.finder, architectures.PrintReader, architectures.InkReader]
)
def test_a_grouped_first_layer_computes_the_same(network):
    torch.manual_seed(0)
    layer, pictures = network().eval().first_layer(), torch.randn(2, 3, 16, 24)
    expected = layer(pictures)
    group_pixels(layer)
    assert torch.allclose(layer(pictures), expected, atol=1e-5)
