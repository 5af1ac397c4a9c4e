"""What a title may say. Rules are written on words, and masks hold a model's tokens to them."""

from collections.abc import Sequence

from titlegen.data.encoding import EncodedClaim
from titlegen.data.vocabulary import STOP
from titlegen.search.constraints.masks import Masks
from titlegen.search.constraints.word_masks import WordMasks
from titlegen.search.constraints.wording import Rules, Wording
from titlegen.search.core.columns import Columns
from titlegen.search.model import Decoder
from titlegen.search.settings import Settings


def masks_for(
    claims: Sequence[EncodedClaim], options: Settings, columns: Columns, infdec: Decoder
) -> Masks:
    """The one place where a search's path depends on what a token is."""
    if claims[0].codec.unit == "words":
        return WordMasks(claims, options, columns)
    from titlegen.search.constraints.subword.masks import PieceMasks

    return PieceMasks(claims, options, infdec)


def allowed(claim: EncodedClaim, titles: Sequence[Sequence[int]], options: Settings) -> list[bool]:
    """Whether each title, given as tokens, obeys every rule and constraint in force."""
    rules = Rules(claim, options)

    def obeys(tokens: Sequence[int]) -> bool:
        wording: Wording | None = rules.empty()
        for word in claim.title_words(tokens):
            wording = wording and wording.then(rules.written(word))
        return wording is not None and wording.may_close and min(tokens) > STOP

    return list(map(obeys, titles))
