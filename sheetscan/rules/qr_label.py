"""The text in the QR code of a printed sheet. docs/formats.md describes it."""

import re
from dataclasses import dataclass

from sheetscan.rules.variants import OWN_QR_LETTER, all_variants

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
    """Its `reference`. A code that was read does not say which club's it is, and gives "own"."""
    letter: str | None = None
    seat: Seat | None = None

    def __str__(self) -> str:
        layout = f"SS1/{_qr_letter(self.variant)}{self.letter or ''}"
        seat = self.seat
        return f"{layout}/{seat.player}/{seat.round}/{seat.table}" if seat else layout


def parse_label(text: str | None) -> Label | None:
    """None for a QR code that is not ours."""
    match = _FORMAT_1.fullmatch(text or "")
    variant = match and _variant_with(match[1], match[2] or None)
    if not match or not variant:
        return None
    seat = Seat(match[3], int(match[4]), int(match[5])) if match[3] else None
    return Label(variant, match[2] or None, seat)


def _qr_letter(variant: str) -> str:
    return all_variants()[variant].qr_letter if variant in all_variants() else OWN_QR_LETTER


def _variant_with(qr_letter: str, letter: str | None) -> str | None:
    for variant in all_variants().values():
        if variant.qr_letter == qr_letter and letter in (variant.letters or (None,)):
            return variant.key
    return "own" if qr_letter == OWN_QR_LETTER else None
