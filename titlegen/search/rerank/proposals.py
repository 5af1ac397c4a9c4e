"""Other models' proposals, as titles of this one."""

from collections.abc import Sequence

from titlegen.data.encoding import EncodedClaim
from titlegen.data.vocabulary import STOP
from titlegen.data.words import fold
from titlegen.errors import OptionError
from titlegen.search.core.forcing import Path
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.model import Model, Proposer
from titlegen.search.settings import Settings


def pooled(model: Model, name: str) -> Proposer:
    if not isinstance(other := model.reranker(name), Proposer):
        raise OptionError(f"--pool takes a bundle, and {name} proposes no titles")
    return other


def pooled_paths(
    model: Model,
    claims: Sequence[EncodedClaim],
    found: Sequence[Sequence[Hypothesis]],
    options: Settings,
) -> list[list[Path]]:
    """For each claim, the proposals that aren't among `found` and that `model` can write."""
    proposals: list[list[Sequence[str]]] = [[] for _ in claims]
    for name in options.pool:
        proposed = pooled(model, name).proposals(claims, options)
        for group, more in zip(proposals, proposed, strict=True):
            group.extend(more)
    return [_new_paths(*each) for each in zip(claims, found, proposals, strict=True)]


def _new_paths(
    claim: EncodedClaim, found: Sequence[Hypothesis], proposals: Sequence[Sequence[str]]
) -> list[Path]:
    seen = {tuple(map(fold, claim.title_words(title.tokens))) for title in found}
    writable = set(filter(claim.can_write, {word for words in proposals for word in words}))
    paths = []
    for words in proposals:
        if (key := tuple(map(fold, words))) not in seen and writable.issuperset(words):
            seen.add(key)
            paths.append((*claim.title_tokens(words), STOP))
    return paths
