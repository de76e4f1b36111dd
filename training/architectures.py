"""The networks. Each takes uint8 views of shape (n, height, width, channels)."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate

from sheetscan.vision import outputs

Pair = int | tuple[int, int]

# Turns a box and its look without ink into the box and, doubled, what ink has changed.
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
        # It starts out changing little, so a new one can be added to a trained network.
        self.body[1].weight.data.fill_(0.05)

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


def _stroke_layers() -> list[nn.Module]:
    """How both readers begin: 48 channels at a stride of 4."""
    return [_conv(3, 32, 4, 2), _conv(32, 48, stride=2), _Residual(48)]


class BoxReader(nn.Module):
    """Reads each box, in the light of the others: a sheet has one print, and mostly one pen."""

    EIGHT_BITS = ("/body",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *_stroke_layers(),
            _conv(48, 80, stride=2),
            _Residual(80),
            _conv(80, 96, stride=2),
            _conv(96, 160, pad=0),
            nn.Flatten(),
        )
        self.alone = nn.Sequential(
            nn.Linear(160, 192), nn.ReLU(), nn.Linear(192, outputs.READER_DECORATION.stop)
        )
        self.summary = nn.Sequential(nn.Linear(160, outputs.READER_CONTEXT), nn.ReLU())
        self.together = nn.Sequential(
            nn.Linear(160 + outputs.READER_CONTEXT, 128),
            nn.ReLU(),
            nn.Linear(128, outputs.READER_DECORATION.stop),
        )

    def first_layer(self) -> nn.Module:
        return self.body[0]

    def both(self, views: Tensor, sheets: int) -> tuple[Tensor, Tensor]:
        """Outputs without and with context, for as many boxes from each of `sheets`."""
        features = self.body(_relative(views))
        context = self.summary(features).reshape(sheets, -1, outputs.READER_CONTEXT).mean(1)
        return self._read(features, context.repeat_interleave(len(views) // sheets, 0))

    def _read(self, features: Tensor, context: Tensor) -> tuple[Tensor, Tensor]:
        alone = self.alone(features)
        return alone, alone + self.together(torch.cat([features, context], 1))

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor]:
        """Outputs for the boxes of one sheet, and the sheet's context."""
        features = self.body(_relative(views))
        summaries = self.summary(features)
        context = summaries.mean(0)
        return self._read(features, context.expand_as(summaries))[1], context


class Examiner(nn.Module):
    """A second opinion on one box, from a closer view and from how it looks without ink."""

    EIGHT_BITS = ("/strokes", "/shapes", "/whole")

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(
            nn.Conv2d(6, 32, 4, 2, 1),
            nn.ReLU(inplace=True),
            _conv(32, 64, stride=2),
            _Residual(64),
            _conv(64, 96, stride=2),
        )
        self.habits = nn.Linear(outputs.READER_CONTEXT, 96)
        self.shapes = nn.Sequential(_Residual(96), _Residual(96))
        self.whole = nn.Sequential(
            _conv(96, 80, stride=2, pad=0), _conv(80, 96, 4, pad=0), nn.Flatten()
        )
        self.ink = nn.Sequential(
            nn.Linear(96 + outputs.READER_CONTEXT, 128),
            nn.ReLU(),
            nn.Linear(128, outputs.READER_ADDITIONS.stop),
        )

    def first_layer(self) -> nn.Module:
        return self.strokes[0]

    def read(self, views: Tensor, context: Tensor) -> Tensor:
        """With a context for each box."""
        pixels = _relative(views).permute(0, 2, 3, 1) @ _BOX_AND_DIFFERENCE
        features = self.strokes(pixels.permute(0, 3, 1, 2))
        features = self.shapes(features + self.habits(context)[:, :, None, None])
        return self.ink(torch.cat([self.whole(features), context], 1))

    def forward(self, views: Tensor, context: Tensor) -> Tensor:
        return self.read(views, context.expand(views.shape[0], -1))


class DigitReader(nn.Module):
    """For each step of four pixels along a field: the sign written there."""

    EIGHT_BITS = ("/body", "/shapes", "/steps")

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *_stroke_layers(),
            _conv(48, 80, stride=(2, 1)),
            _Residual(80),
            _conv(80, 128, (5, 1), pad=0),
            _conv(128, 128, (1, 5), pad=(0, 2)),
        )
        self.shapes = _Residual(80)
        self.steps = _Residual(128, (1, 5), (0, 2))
        self.signs = nn.Conv2d(128, len(outputs.WRITING), 1)

    def first_layer(self) -> nn.Module:
        return self.body[0]

    def forward(self, views: Tensor) -> Tensor:
        features = _relative(views)
        for layer in self.body:
            features = layer(features)
            if layer is self.body[4]:
                features = self.shapes(features)
        return self.signs(self.steps(features))[:, :, 0].permute(0, 2, 1)
