import pytest

from sheetscan.vision.outputs import LAYER_STRIDE

torch = pytest.importorskip("torch")

from training.tasks.distortion import distorted_layers, distorted_views, random_grid  # noqa: E402


def _middles(weights):
    weights = weights / weights.sum((1, 2), keepdim=True)
    x, y = (weights.sum(a) @ (torch.arange(weights.shape[3 - a]) + 0.5) for a in (1, 2))
    return torch.stack([x, y], 1)


def test_the_ink_layer_moves_with_its_picture_into_every_mirror():
    torch.manual_seed(1)
    views = torch.full((4, 3, 48, 224, 3), 220, dtype=torch.uint8)
    views[:, :, 10:18, 40:48] = 20
    layers = 255 * (views[:, :, ::LAYER_STRIDE, ::LAYER_STRIDE] < 100).byte()
    mirrors = torch.tensor([[1, 1], [-1, 1], [1, -1], [-1, -1]])
    grid = random_grid(mirrors, *views.shape[1:4])
    view = distorted_views(views, grid, torch.arange(3).repeat(4, 1))
    layer = distorted_layers(layers, grid)
    blots, labels = _middles(view[..., 1] < 110), LAYER_STRIDE * _middles(layer[..., 0])
    places = torch.tensor([[44, 14], [180, 14], [44, 34], [180, 34]]).repeat_interleave(3, 0)
    assert (blots - labels).abs().max() < 0.6
    assert 1 < (blots - places).abs().max() < 4
