import pytest

torch = pytest.importorskip("torch")

from training import architectures  # noqa: E402
from training.pixel_groups import group_pixels, plain_kernels  # noqa: E402


@pytest.mark.parametrize(
    ("network", "channels"),
    [(architectures.finder, 3), (architectures.BoxReader, 3), (architectures.Examiner, 6)],
)
def test_a_grouped_first_layer_computes_the_same_and_can_be_trained_on(network, channels):
    torch.manual_seed(0)
    layer, pictures = network().eval().first_layer(), torch.randn(2, channels, 16, 24)
    weight, expected = next(layer.parameters()).clone(), layer(pictures)
    group_pixels(layer)
    assert torch.allclose(layer(pictures), expected, atol=1e-5)
    assert torch.allclose(plain_kernels(*layer.parameters(), weight.shape)[0], weight, atol=1e-5)
