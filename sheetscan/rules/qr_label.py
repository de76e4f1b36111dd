"""The text in the QR code of a printed sheet. docs/formats.md describes it."""

import re
from dataclasses import dataclass

from sheetscan.rules.variants import OWN_QR_LETTER, all_variants

_FORMATS = re.compile(
    r"SS(?:1|(?P<two>2))/(?P<variant>[A-Z])(?P<letter>[A-Z])?(?:/(?P<player>[A-Z2-7]{6})"
    r"(?(two)(?P<event>[A-Z2-7]{2}))/(?P<round>[0-9]{1,3})/(?P<table>[0-9]{1,4}))?"
)


@dataclass(frozen=True)
class Seat:
    player: str
    """Six characters that stand for a name on the roster."""
    round: int
    table: int
    event: str | None = None
    """Two characters that stand for the tournament that printed it."""


@dataclass(frozen=True)
class Label:
    variant: str
    """Its `reference`. A code that was read does not say which club's it is, and gives "own"."""
    letter: str | None = None
    seat: Seat | None = None

    def __str__(self) -> str:
        seat, event = self.seat, (self.seat and self.seat.event) or ""
        layout = f"SS{2 if event else 1}/{_qr_letter(self.variant)}{self.letter or ''}"
        return f"{layout}/{seat.player}{event}/{seat.round}/{seat.table}" if seat else layout


def parse_label(text: str | None) -> Label | None:
    """None for a QR code that is not ours."""
    match = _FORMATS.fullmatch(text or "")
    variant = match and _variant_with(match["variant"], match["letter"])
    if not match or not variant:
        return None
    if not match["player"]:
        return None if match["two"] else Label(variant, match["letter"])
    seat = Seat(match["player"], int(match["round"]), int(match["table"]), match["event"])
    return Label(variant, match["letter"], seat)


def _qr_letter(variant: str) -> str:
    return all_variants()[variant].qr_letter if variant in all_variants() else OWN_QR_LETTER


def _variant_with(qr_letter: str, letter: str | None) -> str | None:
    for variant in all_variants().values():
        if variant.qr_letter == qr_letter and letter in (variant.letters or (None,)):
            return variant.key
    return "own" if qr_letter == OWN_QR_LETTER else None
