"""What all pictures share: colours, fonts, and a figure that keeps text as text."""

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import matplotlib
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from titlegen.errors import needs_full_install

if TYPE_CHECKING:
    import pandas as pd

INK, MUTED, FAINT, PALE = "#1f2933", "#66727f", "#b4bcc6", "#eef1f4"
BLUE, ORANGE, GREEN, RED, PURPLE = "#1f5fae", "#d9730d", "#1f8a5b", "#b5483f", "#7d55b3"
MISSING_GLYPH = r"Glyph \d+ .* missing from"

_FIRST_WIDE_CHARACTER = "\u2e80"
_WIDE_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
    *("Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic"),
)


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot, and knows its own numbers."""

    def __init__(self, rows: Sequence[Mapping[str, Any]] = (), **settings: Any) -> None:
        super().__init__(facecolor="white", dpi=130, **settings)
        self._rows = rows

    def to_frame(self) -> "pd.DataFrame":
        with needs_full_install("a DataFrame"):
            import pandas as pd

        return pd.DataFrame(self._rows)

    def savefig(self, *arguments: Any, **settings: Any) -> None:
        """An SVG holds words that can be searched and copied, not their outlines."""
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "titlegen"}):
            super().savefig(*arguments, **settings)

    def render(self, form: str) -> bytes:
        file = io.BytesIO()
        with warnings.catch_warnings():
            if form == "svg":  # Its reader supplies the fonts.
                warnings.filterwarnings("ignore", MISSING_GLYPH)
            self.savefig(file, format=form, metadata={"Date": None} if form == "svg" else None)
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.render("png")


def plain_text(text: str) -> dict[str, Any]:
    """Properties under which "$x$" is no formula, and Chinese has a font if any is installed."""
    plain = {"parse_math": False, "usetex": False, "fontfamily": ["DejaVu Sans", "sans-serif"]}
    if max(text, default="") < _FIRST_WIDE_CHARACTER:
        return plain
    wide = sorted(set(fontManager.get_font_names()).intersection(_WIDE_FONTS))
    return plain | {"fontfamily": ["DejaVu Sans", *wide, "sans-serif"], "weight": "normal"}


def tint(colour: str, strength: float) -> str:
    """From white at 0 to `colour` at 1."""
    red, green, blue = (1 - min(strength, 1) * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))
