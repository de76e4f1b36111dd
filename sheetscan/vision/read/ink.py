"""The ink on a sheet: its layer, and the sign in each box."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, median, sigmoid, softmax
from sheetscan.vision.detect.box_ids import NamedBoxes
from sheetscan.vision.detect.prints import HIDDEN
from sheetscan.vision.detect.trouble import out_of_sight
from sheetscan.vision.platform import networks
from sheetscan.vision.read.fives import spell_fives
from sheetscan.vision.read.second_look import look_again, unsureness
from sheetscan.vision.read.tints import tints
from sheetscan.vision.views import TILE_SIZE, Pyramid, ribbon_view, tiles_of

PEN_SHOWS = 0.2
"""The least share of a cell's light that a pen of this hue must take away."""
PEN_PIXELS = 15
WORTH_A_MIRROR = 0.05
PATCH = TILE_SIZE[0] // outputs.LAYER_STRIDE
"""The side of a box's part of the ink layer: from half way to one neighbour to the other."""
_MIDDLE = np.pad(np.ones((PATCH - PATCH // 5 * 2,) * 2, np.float32), PATCH // 5).ravel()
_MIDDLE /= _MIDDLE.sum()


@dataclass(frozen=True)
class Ink:
    """What lies in each located box of a sheet. The last axes follow `outputs`."""

    ids: list[str]
    sign: Array
    additions: Array
    pen: Array
    layer: Array
    """(boxes, PATCH, PATCH, layers): how far each pixel is covered by each kind of ink."""
    tints: Callable[[], Array]
    """How far each box looks unlike its neighbours. Slow, and seldom needed."""
    two_games: float
    """The log odds."""
    out_of_sight: dict[str, str] = field(default_factory=dict)
    """The boxes that cannot be seen, each with the reason of its finding."""

    @property
    def hidden(self) -> Array:
        return np.array([box in self.out_of_sight for box in self.ids])

    @cached_property
    def likeliest(self) -> dict[str, str]:
        """The sign in each box that can be seen."""
        signs = zip(self.ids, self.sign.argmax(1).tolist(), strict=True)
        return {box: outputs.SIGNS[n] for box, n in signs if box not in self.out_of_sight}

    def having(self, addition: str, at_least: float = 0.5) -> set[str]:
        shares = zip(self.ids, self.additions[:, outputs.ADDITIONS.index(addition)], strict=True)
        return {box for box, share in shares if share > at_least} - set(self.out_of_sight)

    def amount(self, kind: str) -> Array:
        """The share of each box's middle that this kind of ink covers."""
        return np.asarray(self._amounts[:, outputs.LAYERS.index(kind)])

    @cached_property
    def _amounts(self) -> Array:
        return np.asarray(_MIDDLE @ self.layer.reshape(len(self.ids), PATCH**2, -1))


def read_ribbon(ribbon: Array, places: Array) -> tuple[Array, float, Array]:
    """The outputs for the boxes at `places`, the log odds of two games, and the layer's logits."""
    output, games, layer = _read_once(ribbon, places)
    doubts = unsureness(softmax(output[:, outputs.INK_SIGN]))
    doubts = np.maximum(doubts, sigmoid(-np.abs(output[:, outputs.INK_HIDDEN])))
    if doubts.max() <= WORTH_A_MIRROR:
        return output, games, layer
    # The reader's errors differ in a mirror, and so partly cancel.
    last = ribbon.shape[1] // TILE_SIZE[0] - 2
    mirrored, more_games, _ = _read_once(np.ascontiguousarray(ribbon[:, ::-1]), last - places)
    return (output + mirrored) / 2, (games + more_games) / 2, layer


def _read_once(ribbon: Array, places: Array) -> tuple[Array, float, Array]:
    boxes = np.zeros((1, ribbon.shape[1] // TILE_SIZE[0] - 1), np.float32)
    boxes[0, places] = 1
    output, games, layer = networks.run("ink", views=ribbon[None], boxes=boxes)
    return output[0, places].astype(float), float(games[0]), layer[0]


def ribbon_of(pyramid: Pyramid, boxes: NamedBoxes, rules: Variant) -> tuple[Array, Array]:
    """The ribbon of a sheet, and the place in it of each of `boxes.ids`."""
    index = {box: n for n, box in enumerate(boxes.ids)}
    every = (*rules.lines, *(strip.ids for strip in rules.strips), PENALTIES)
    lines = [[index[box] for box in line] for line in every if line[0] in index]
    tiles, places = tiles_of([boxes.seen.poses[line] for line in lines])
    return ribbon_view(pyramid, tiles), places[np.argsort(np.concatenate(lines))]


def read_ink(pyramid: Pyramid, boxes: NamedBoxes, rules: Variant) -> Ink:
    ribbon, places = ribbon_of(pyramid, boxes, rules)
    output, games, layer = read_ribbon(ribbon, places)
    cover, pixels = sigmoid(_patches(layer, PATCH, places)), _patches(ribbon, TILE_SIZE[0], places)
    grounds = boxes.seen.ground + 1
    sign = look_again(pyramid, boxes.seen, softmax(output[:, outputs.INK_SIGN]))
    ink = Ink(
        ids=boxes.ids,
        sign=spell_fives(pyramid, boxes, sign),
        additions=sigmoid(output[:, outputs.INK_ADDITIONS]),
        pen=_pens(pixels, cover[..., 0], grounds),
        layer=cover,
        tints=partial(tints, boxes, rules, sign),
        two_games=games,
    )
    hidden = out_of_sight(boxes, rules, sigmoid(output[:, outputs.INK_HIDDEN]) > HIDDEN)
    return replace(ink, out_of_sight=_like_the_pen(ink, grounds, rules) | hidden)


def _patches(ribbon: Array, side: int, places: Array) -> Array:
    top = (len(ribbon) - side) // 2
    band = ribbon[top : top + side, side // 2 : -side // 2]
    return np.asarray(band.reshape(side, -1, side, ribbon.shape[2]).swapaxes(0, 1)[places])


def _pens(pixels: Array, mark: Array, grounds: Array) -> Array:
    """The light that each box's mark lets through: of its surest pixels, those not on print."""
    count, stride = len(pixels), outputs.LAYER_STRIDE
    # With its place in the last digits, each pixel sorts alike on every platform, and faster.
    ranks = ((1 - mark.reshape(count, -1)) * 2**22).astype(np.int32) * PATCH**2
    surest = np.sort(ranks + np.arange(PATCH**2, dtype=np.int32))[:, :PEN_PIXELS] % PATCH**2
    blocks = pixels.reshape(count, PATCH, stride, PATCH, stride, 3)
    cores = blocks[np.arange(count)[:, None], surest // PATCH, :, surest % PATCH]
    darkest = np.ascontiguousarray(cores.transpose(2, 3, 1, 0, 4)).min((0, 1))
    return np.asarray((median(darkest.astype(float)) / grounds).clip(0, 1))


def _like_the_pen(ink: Ink, grounds: Array, rules: Variant) -> dict[str, str]:
    """Boxes that look empty, but where this pen would not show, such as red on full red."""
    bare = np.array([sign in outputs.NO_MARKS for sign in ink.likeliest.values()])
    if bare.all():
        return {}
    # It shows its true colour on the whitest ground. A thin stroke looks paler than it is.
    absorbed = 1 - median(ink.pen[~bare][np.argsort(grounds[~bare].min(1))[-3:]])
    absorbed *= max(1, 0.5 / (absorbed.max() + 1e-3))
    shows = (grounds * absorbed).max(1) / grounds.max(1) > PEN_SHOWS
    empty, faint = ({ink.ids[n] for n in np.flatnonzero(each)} for each in (bare, bare & ~shows))
    # A padlock fills its box with the row's colour, but nobody locks a row that they did not end.
    faint -= {row.lock for row in rules.rows if (empty - faint).issuperset(row.closing_cells)}
    return dict.fromkeys(rules.in_order(faint), "hidden-boxes/pen")
