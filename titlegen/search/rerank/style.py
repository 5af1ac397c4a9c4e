"""The model is told the style, but still finds a bare name such as "Clip mechanism" likely."""

from collections.abc import Sequence

from titlegen.data.encoding import EncodedClaim
from titlegen.search.hypothesis import Hypothesis
from titlegen.titles.style import subject_words_lacking

_WORD_COST = 0.5


def with_style(claim: EncodedClaim, titles: Sequence[Hypothesis]) -> list[Hypothesis]:
    """A title that should be descriptive pays for saying little. Padding earns it nothing."""
    if claim.application.style != "descriptive":
        return list(titles)
    lacking = (subject_words_lacking(claim.title_words(title.tokens)) for title in titles)
    return [t.charged("style", _WORD_COST * n) for t, n in zip(titles, lacking, strict=True)]
