"""Predictions as HTML, for notebooks."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from titlegen.data.normalise import normalise
from titlegen.data.words import claim_words, fold, is_word, title_words
from titlegen.runtime.results import UNCALIBRATED, Prediction, Title, basis
from titlegen.titles.english import FUNCTION_WORDS

_MOST_ROWS = 20
_LONGEST_CLAIM = 600
_WORDS_IN_A_ROW = 30
_MARK = '<mark style="background:#fde3bf;color:#1f2933;border-radius:3px;padding:0 1px">'
_LEFT = 'style="text-align:left"'


def printable(text: str) -> str:
    """`text` on one line, with "�" for controls and whatever else a page can't hold."""
    return "".join(c if c.isprintable() else "\ufffd" for c in " ".join(text.split()))


def escape(text: str) -> str:
    """`text` as HTML. MathJax sees no formula where a tag isolates its delimiters."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(printable(text)))


def spaced_words(claim: str) -> Iterator[tuple[str, str]]:
    """Each word of the claim, after the space that comes before it, if any."""
    text, end = normalise(claim), 0
    for word in claim_words(claim):
        start = text.index(word, end)
        yield text[end:start], word
        end = start + len(word)


def telling_words(titles: Iterable[Title]) -> set[str]:
    """The titles' folded words, without those that any claim has."""
    words = {fold(word) for title in titles for word in title_words(title.title) if is_word(word)}
    return words - FUNCTION_WORDS


def labelled(title: Title) -> str:
    return title.title + " [cut short]" * (not title.finished) + " [proved]" * title.proved


def prediction_html(prediction: Prediction) -> str:
    claim = _marked(prediction.claim, prediction.titles, _LONGEST_CLAIM)
    rows = [
        (str(rank), _title(title), f"{title.score:.2f}", f"{title.logprob:.2f}")
        for rank, title in enumerate(prediction, 1)
    ]
    header = "", "title", "score", "logprob" if prediction.is_calibrated else "margin"
    table = _table(header, rows, texts={1}) if rows else ""
    remarks = _remarks(_about(prediction) + _caveats([prediction]))
    return f'<div><p style="max-width:52em">{claim}</p>{table}{remarks}</div>'


def predictions_html(predictions: Sequence[Prediction], labels: Iterable[object]) -> str:
    rows = [
        (
            escape(str(label)),
            _marked(found.claim, found.titles[:1], _WORDS_IN_A_ROW),
            "".join(map(_title, found.titles[:1])) + _remarks(_about(found)),
            f"{found[0].score:.2f}" if found else "",
        )
        for label, found in zip(labels, predictions[:_MOST_ROWS], strict=False)
    ]
    more = len(predictions) - len(rows)
    rest = [f"and {more:,} more; to_frame() has them all"] if more else []
    table = _table(("", "claim", "first title", "score"), rows, texts={1, 2})
    return f"<div>{table}{_remarks(rest + _caveats(predictions))}</div>"


def _marked(claim: str, titles: Sequence[Title], most: int) -> str:
    copied, words = telling_words(titles), list(spaced_words(claim))
    marked = (
        space + (f"{_MARK}{escape(word)}</mark>" if fold(word) in copied else escape(word))
        for space, word in words[:most]
    )
    return "".join(marked) + " …" * (len(words) > most)


def _title(title: Title) -> str:
    return escape(labelled(title)) + _remarks(title.notes)


def _about(prediction: Prediction) -> list[str]:
    cut = ["The claim is longer than the model reads."] * prediction.is_cut
    error = [f"Error: {prediction.error}"] if prediction.error else []
    warnings = [f"Warning: {warning}" for warning in prediction.warnings]
    return [*filter(None, [basis(prediction).capitalize()]), *error, *warnings, *cut]


def _caveats(predictions: Iterable[Prediction]) -> list[str]:
    return [] if all(found.is_calibrated for found in predictions) else [UNCALIBRATED]


def _remarks(remarks: Iterable[str]) -> str:
    return "".join(f"<div><small>{escape(remark)}</small></div>" for remark in remarks)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], texts: set[int]) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        opening = [f"{tag} {_LEFT}" if place in texts else tag for place in range(len(cells))]
        return "<tr>" + "".join(map(f"<{{}}>{{}}</{tag}>".format, opening, cells)) + "</tr>"

    body = "\n".join(line(row, "td") for row in rows)
    return f"<table><thead>{line(header, 'th')}</thead><tbody>\n{body}\n</tbody></table>"
