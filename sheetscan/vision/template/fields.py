"""The fields of a template's file. `model.py` checks that they fit its variant."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sheetscan.rules.json_file import Fields

_FARTHEST = 100_000

_Place = Annotated[float, Field(strict=True, gt=-_FARTHEST, lt=_FARTHEST)]
_Length = Annotated[float, Field(strict=True, gt=0, lt=_FARTHEST)]
_Rect = tuple[_Place, _Place, _Length, _Length]


class TemplateFields(Fields):
    format: Literal[1, 2]
    name: str
    variant: str
    own_variant: dict[str, Any] | None = None
    letter: str | None = None
    colours: dict[str, str] | None = None
    double_cells: list[str] | None = None
    block: _Rect
    boxes: dict[str, _Rect]
    totals: dict[str, _Rect] = Field(default_factory=dict)
