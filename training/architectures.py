"""The networks. Each takes uint8 views of shape (n, height, width, channels)."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import avg_pool1d, interpolate, pixel_shuffle

from sheetscan.vision import outputs
from sheetscan.vision.views import TILE_SIZE

Pair = int | tuple[int, int]
_BOX_AND_DIFFERENCE = torch.kron(torch.tensor([[1.0, 0], [2, -2]]), torch.eye(3)).T.contiguous()


def _conv(
    inputs: int, outputs: int, kernel: Pair = 3, stride: Pair = 1, pad: Pair = 1
) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, pad, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _relative(views: Tensor) -> Tensor:
    """Brightness relative to the view's mean. Contrast is kept: it tells pencil from a dent."""
    pixels = views.float()
    mean = pixels.flatten(1).mean(1)[:, None, None, None]
    return pixels.mul_(2.5 / (mean + 8)).sub_(2.5).permute(0, 3, 1, 2)


class _Residual(nn.Module):
    def __init__(self, channels: int, kernel: Pair = 3, pad: Pair = 1) -> None:
        super().__init__()
        self.body = _conv(channels, channels, kernel, pad=pad)
        self.body[1].weight.data.fill_(0.3)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


class _Hourglass(nn.Module):
    """Down from a stride of 4, halving at each width, and up again to the level `finest`."""

    EIGHT_BITS = ("/stem", "/down", "/bottom", "/narrow", "/up", "/Add", "/Resize")

    def __init__(self, widths: list[int], finest: int, outputs: int) -> None:
        super().__init__()
        self.stem = _conv(3, widths[0], 6, 4)
        self.down = nn.ModuleList(
            nn.Sequential(_conv(a, b, stride=2), _Residual(b)) for a, b in pairwise(widths)
        )
        self.bottom = _Residual(widths[-1])
        rising = list(pairwise(widths[finest:][::-1]))
        self.narrow = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in rising)
        self.up = nn.ModuleList(_conv(b, b) for _, b in rising)
        self.head = nn.Conv2d(widths[finest], outputs, 1)

    def first_layer(self) -> nn.Module:
        return self.stem

    def forward(self, views: Tensor) -> Tensor:
        levels = [self.stem(_relative(views))]
        for block in self.down:
            levels.append(block(levels[-1]))
        features = self.bottom(levels.pop())
        for narrow, up in zip(self.narrow, self.up, strict=True):
            features = up(levels.pop() + interpolate(narrow(features), scale_factor=2.0))
        with torch.autocast("cpu", enabled=False):  # positions need more than 8 bits
            return self.head(features.float()).permute(0, 2, 3, 1)


def locator() -> nn.Module:
    """For each pixel: whether it lies on a sheet's rows, and where in that sheet's frame."""
    return _Hourglass([16, 32, 48, 64, 80], finest=1, outputs=3)


def finder() -> nn.Module:
    """For each pixel of a canvas or a patch: the box whose centre it is."""
    network = _Hourglass([32, 48, 64, 80], finest=0, outputs=outputs.FINDER_FIELD.stop)
    network.head.bias.data[outputs.FINDER_KIND] = -4
    return network


def _stage(inputs: int, outputs: int, residuals: int) -> list[nn.Module]:
    return [_conv(inputs, outputs, stride=2), *(_Residual(outputs) for _ in range(residuals))]


class PrintReader(nn.Module):
    """Reads what is printed in each box, in the light of the others: a sheet has one print."""

    EIGHT_BITS = ("/body",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 24, 4, 2),
            _conv(24, 40, stride=2),
            _conv(40, 72, stride=2),
            _Residual(72),
            _Residual(72),
            _conv(72, 144, 4, pad=0),
            nn.Flatten(),
        )
        self.summary = nn.Sequential(nn.Linear(144, 48), nn.ReLU())
        self.hidden = nn.Sequential(nn.Linear(144 + 48, 160), nn.ReLU())
        self.head = nn.Linear(160, outputs.PRINT_OUTPUTS)

    def first_layer(self) -> nn.Module:
        return self.body[0]

    def forward(self, views: Tensor) -> Tensor:
        return self.read(views, 1)

    def read(self, views: Tensor, sheets: int) -> Tensor:
        """For as many boxes from each of `sheets`."""
        features = self.body(_relative(views)).reshape(sheets, -1, 144)
        summaries = self.summary(features)
        context = summaries.mean(1, keepdim=True).expand_as(summaries)
        return self.head(self.hidden(torch.cat([features, context], 2))).flatten(0, 1)


class _Attention(nn.Module):
    """Lets each box look at all the others. It knows nothing of their places."""

    _HEADS = 4

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.width = nn.LayerNorm(width), width
        self.asks, self.keys, self.values, self.answer = (nn.Linear(width, width) for _ in range(4))
        self.compare = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.keys.weight.data = self.asks.weight.data.clone()  # at first, like attends to like

    def forward(self, tokens: Tensor, boxes: Tensor) -> Tensor:
        normal, size = self.norm(tokens), self.width // self._HEADS
        asks, keys, values = (
            layer(normal).reshape(tokens.shape[0], -1, self._HEADS, size).transpose(1, 2)
            for layer in (self.asks, self.keys, self.values)
        )
        fits = asks @ keys.transpose(2, 3) * size**-0.5 + 30 * (boxes[:, None, None] - 1)
        tokens = tokens + self.answer((fits.softmax(3) @ values).transpose(1, 2).flatten(2))
        return tokens + self.compare(tokens)


class InkReader(nn.Module):
    """From a ribbon: its ink layer, and each box's sign beside this player's other marks."""

    EIGHT_BITS = ("/strokes", "/shapes", "/wholes", "/tokens", "/layer")
    TYPICAL_RANGES = True
    """For its 8 bits. The others take the widest: a sheet on a dark table is off the scale."""
    READING = ("attention", "norm", "head", "games")
    """The layers of `read`."""
    _WIDTH = 128

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(_conv(3, 32, 4, 2), *_stage(32, 64, 1))
        self.shapes = nn.Sequential(*_stage(64, 96, 3))
        self.wholes = nn.Sequential(*_stage(96, 128, 3))
        self.tokens = _conv(128, self._WIDTH, stride=(1, 2), pad=(0, 1))
        self.layer_inputs = nn.ModuleList(nn.Conv2d(n, 32, 1) for n in (128, 96, 64))
        self.layer = nn.Conv2d(32, 4 * len(outputs.LAYERS), 1)
        self.layer.bias.data.fill_(-3)
        self.attention = nn.ModuleList(_Attention(self._WIDTH) for _ in range(2))
        self.norm = nn.LayerNorm(self._WIDTH)
        self.head = nn.Linear(self._WIDTH, outputs.INK_OUTPUTS)
        self.games = nn.Linear(self._WIDTH, 1)

    def first_layer(self) -> nn.Module:
        return self.strokes[0]

    def look(self, views: Tensor) -> tuple[Tensor, Tensor]:
        """A token for each place where two tiles meet, and the logits of the ink layer."""
        pixels, reach = views.float(), TILE_SIZE[0]
        light = pixels.mean(1).mean(2)[:, None]  # a shadow falls on only a part of a ribbon
        light = avg_pool1d(light, 2 * reach + 1, 1, reach, count_include_pad=False)[..., None]
        # ONNX Runtime takes ten times as long to spread a gain over three channels itself.
        gains = torch.cat([2.5 / (light + 8)] * 3, 3)
        strokes = self.strokes(pixels.mul_(gains).sub_(2.5).permute(0, 3, 1, 2))
        shapes = self.shapes(strokes)
        wholes = self.wholes(shapes)
        coarse, middle, fine = self.layer_inputs
        features = middle(shapes) + interpolate(coarse(wholes), scale_factor=2.0)
        features = (fine(strokes) + interpolate(features, scale_factor=2.0)).relu()
        layer = pixel_shuffle(self.layer(features), 2).permute(0, 2, 3, 1)
        return self.tokens(wholes)[:, :, 0, 1:].transpose(1, 2), layer

    def read(self, tokens: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor]:
        """Each token's outputs, and each sheet's log odds of two games.

        `boxes` is (sheets, tokens): 1 where a token is a box, and else 0.
        """
        for attention in self.attention:
            tokens = attention(tokens, boxes)
        tokens = self.norm(tokens)
        games = (self.games(tokens)[..., 0] * boxes).sum(1) / (boxes.sum(1) + 1e-3)
        return self.head(tokens), 2 * games

    def forward(self, views: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        tokens, layer = self.look(views)
        return *self.read(tokens, boxes), layer


class CloserLook(nn.Module):
    """One box's sign, from a closer view and from how it looks without ink."""

    EIGHT_BITS = ("/body",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(6, 32, 4, 2),
            _conv(32, 64, stride=2),
            _Residual(64),
            _conv(64, 96, stride=2),
            _Residual(96),
            _Residual(96),
            _conv(96, 112, stride=2),
            _conv(112, 128, (3, 4), pad=0),
            nn.Flatten(),
        )
        self.alone = nn.Linear(128, len(outputs.SIGNS))

    def first_layer(self) -> nn.Module:
        return self.body[0]

    def look(self, views: Tensor) -> Tensor:
        """The features of each box, from which `alone` gives the logits of its sign."""
        pixels = _relative(views).permute(0, 2, 3, 1) @ _BOX_AND_DIFFERENCE
        return self.body(pixels.permute(0, 3, 1, 2))


class Examiner(CloserLook):
    """Corrects the first look at each box: a cross that looks struck out may be this hand's own."""

    _WIDTH = 64

    def __init__(self) -> None:
        super().__init__()
        signs = len(outputs.SIGNS)
        self.token = nn.Linear(2 * signs + 128, self._WIDTH)
        self.attention = nn.ModuleList(_Attention(self._WIDTH) for _ in range(2))
        self.correction = nn.Linear(self._WIDTH, signs)
        self.correction.weight.data.zero_()

    def weigh(self, features: Tensor, first_look: Tensor, boxes: Tensor) -> Tensor:
        """The logits from both looks. All is by (sheets, tokens), as in `InkReader.read`."""
        own = self.alone(features).float().softmax(2)
        looks = (first_look + 1e-6).log(), (own + 1e-6).log()
        tokens = self.token(torch.cat([torch.cat(looks, 2) / 4 + 2, features], 2))
        for attention in self.attention:
            tokens = attention(tokens, boxes)
        return (looks[0] + looks[1]) / 2 + self.correction(tokens)

    def forward(self, views: Tensor, first_look: Tensor) -> Tensor:
        """For boxes of one sheet."""
        first_look = first_look[None]
        return self.weigh(self.look(views)[None], first_look, first_look.sum(2))[0]


class LineReader(nn.Module):
    """For each step of four pixels along a line of handwriting: the sign written there."""

    EIGHT_BITS = ("/body",)

    def __init__(self, height: int, signs: str, large: bool = False) -> None:
        super().__init__()
        strokes, shapes, residuals = (64, 96, 3) if large else (48, 80, 2)
        self.body = nn.Sequential(
            _conv(3, 32, 4, 2),
            *_stage(32, strokes, 1),
            _conv(strokes, shapes, stride=(2, 1)),
            *(_Residual(shapes) for _ in range(residuals)),
            _conv(shapes, 128, (height // 8, 1), pad=0),
            _conv(128, 128, (1, 5), pad=(0, 2)),
            _Residual(128, (1, 5), (0, 2)),
        )
        self.signs = nn.Conv2d(128, len(signs), 1)

    def first_layer(self) -> nn.Module:
        return self.body[0]

    def forward(self, views: Tensor) -> Tensor:
        return self.signs(self.body(_relative(views)))[:, :, 0].permute(0, 2, 1)
