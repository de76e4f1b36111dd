"""What a user may say about the sheets before they are read."""

from dataclasses import dataclass
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.rules.checks import lock_threshold, sheet_letter
from sheetscan.rules.qr_label import Label
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import Variant, all_variants, find_variant
from sheetscan.vision.template.model import Template, load_template
from sheetscan.vision.template.shipped import own_template


@dataclass(frozen=True)
class Options:
    rules: Variant | None = None
    letter: str | None = None
    lock_after: int | None = None
    template: Template | None = None
    players: tuple[str, ...] | None = None
    """Whose names to look for. With none in it, words are read for a later choice, unless a QR
    code names the player."""

    def blank_sheet(self, rules: Variant, letter: str | None) -> Sheet:
        """With the house rule, as far as this variant's rows allow it."""
        lock_after = self.lock_after and min(
            self.lock_after, rules.columns - rules.rows[0].closing_count
        )
        return Sheet(rules=rules, marked=(), letter=letter, lock_after=lock_after)

    def variant_for(self, label: Label) -> Variant | None:
        """A QR code wins over the user's word, but a club's rules hold for any sheet they fit.

        None for a club's sheet whose file was not given.
        """
        printed, own = all_variants().get(label.variant), self.rules
        if own and own.definition and (not printed or own.prints_like(printed, label.letter)):
            return own
        return printed

    def template_for(self, rules: Variant, label: Label | None) -> Template | None:
        """The user's, or that of our own print where a variant adds boxes below the rows."""
        if self.template:
            return self.template if self.template.rules.key == rules.key else None
        return own_template(rules.key) if label and rules.strips else None


def make_options(
    variant: str | None = None,
    letter: str | None = None,
    lock_after: int | None = None,
    template: Path | None = None,
) -> Options:
    """Raises UsageError for a choice that makes no sense, before any picture is opened."""
    rules = None if variant is None else find_variant(variant)
    learned = load_template(template) if template else None
    if learned:
        if rules and rules.key != learned.rules.key:
            raise UsageError(
                f"The template {template} is for {learned.rules.key}, not {rules.key}."
            )
        rules, letter = learned.rules, letter or learned.letter
    lock_threshold(rules or find_variant("classic"), lock_after)
    letter = sheet_letter(rules or find_variant("connected_chain"), letter)
    return Options(rules, letter, lock_after, learned)
