"""`sheetscan variants`."""

from sheetscan.cli.console import show
from sheetscan.rules.variants import all_variants


def variants() -> None:
    """List the variants, and what each layout was confirmed against."""
    from rich.table import Table

    table = Table("Key", "Name", "Also called", "Layout rests on", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for variant in all_variants().values():
        source = variant.source.replace("printed pad", "a printed pad (confirmed)")
        table.add_row(variant.key, variant.name, ", ".join(variant.aliases), source)
    show(table)
