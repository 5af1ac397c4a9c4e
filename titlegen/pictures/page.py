"""An explanation as one HTML page that needs no script, file or network."""

import html
from collections.abc import Sequence

from titlegen.pictures.explain import byline, draw, require_rank
from titlegen.pictures.explanation import Explanation
from titlegen.pictures.figure import BLUE, FAINT, INK, MUTED, PALE, RED
from titlegen.runtime.display import printable

_STYLE = f"""
body {{ max-width: 1130px; margin: 2em auto; color: {INK}; background: white;
  font: 15px/1.5 "DejaVu Sans", Verdana, sans-serif; overflow-wrap: anywhere }}
h1, p, details {{ margin: .4em 2.8% }}
h1 {{ font-size: 24px; line-height: 1.25 }}
p {{ color: {MUTED}; font-size: 13px }}
.warning {{ color: {RED} }}
section {{ overflow-x: auto }}
hr {{ margin: 1em 2.8% 0; border: 0; border-top: 2px solid {PALE} }}
svg {{ display: block; width: 100%; min-width: 760px; height: auto }}
summary {{ padding: .4em .8em; border: 1px solid {FAINT}; border-radius: 6px; cursor: pointer }}
details[open] summary {{ border-color: {BLUE}; color: {BLUE} }}
details section {{ margin: 0 -3% }}
"""


def page(found: Explanation, panels: Sequence[str], rank: int) -> str:
    """Attention is there for every title: that of `rank` is open, and a click opens another."""
    require_rank(found, rank)
    title = found.accounts[rank - 1].title.title
    parts = [f"<h1>{_escape(title)}</h1>", f"<p>{_escape(byline(found, rank))}</p>"]
    parts += [f'<p class="warning">Warning: {_escape(w)}</p>' for w in found.prediction.warnings]
    for panel in panels:
        parts.append("<hr>")
        if panel != "attention":
            parts.append(_section(found, panel, rank))
            continue
        if len(found.accounts) > 1:
            parts.append("<p>Click a title to see where its words come from.</p>")
        parts += [
            f"<details{' open' * (place == rank)}><summary>{place}. {_escape(str(account.title))}"
            f"</summary>{_section(found, panel, place)}</details>"
            for place, account in enumerate(found.accounts, 1)
        ]
    body = "\n".join(parts)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_escape(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
{body}
</body>
</html>
"""


def _section(found: Explanation, panel: str, rank: int) -> str:
    svg = draw(found, [panel], rank).render("svg").decode()
    return f"<section>{svg[svg.index('<svg') :]}</section>"


def _escape(text: str) -> str:
    return html.escape(printable(text))
