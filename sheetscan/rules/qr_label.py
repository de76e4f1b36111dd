"""The text in the QR code of a printed sheet. docs/formats.md describes it."""

import re
from dataclasses import dataclass

from sheetscan.rules.variants import all_variants

_FORMAT_1 = re.compile(r"SS1/([A-Z])([A-Z]?)(?:/([A-Z2-7]{6})/([0-9]{1,3})/([0-9]{1,4}))?")


@dataclass(frozen=True)
class Seat:
    player: str
    """Six characters that stand for a name on the roster."""
    round: int
    table: int


@dataclass(frozen=True)
class Label:
    variant: str
    letter: str | None = None
    seat: Seat | None = None

    def __str__(self) -> str:
        layout = f"SS1/{all_variants()[self.variant].qr_letter}{self.letter or ''}"
        seat = self.seat
        return f"{layout}/{seat.player}/{seat.round}/{seat.table}" if seat else layout


def parse_label(text: str | None) -> Label | None:
    """None for a QR code that is not ours."""
    match = _FORMAT_1.fullmatch(text or "")
    variant = match and next((v for v in all_variants().values() if v.qr_letter == match[1]), None)
    if not match or not variant:
        return None
    letter = match[2] or None
    if letter not in (variant.letters or (None,)):
        return None
    seat = Seat(match[3], int(match[4]), int(match[5])) if match[3] else None
    return Label(variant.key, letter, seat)
