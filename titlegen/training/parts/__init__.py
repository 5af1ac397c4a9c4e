"""The learned parts that searches use beside the network. `docs/parts.md` describes them."""

import logging
from collections.abc import Sequence

from titlegen.runtime.parts.storage import file_name, pack
from titlegen.runtime.titler import Titler
from titlegen.training.corpus import Corpus
from titlegen.training.parts import chooser, future_cost, lengths, lm, reverse, shortlist
from titlegen.training.parts.material import Material

log = logging.getLogger(__name__)

_BUILDERS = {
    "lengths": lengths.build,
    "lm": lm.build,
    "reverse": reverse.build,
    "shortlist": shortlist.build,
    "future_cost": future_cost.build,
    "chooser": chooser.build,
}
PARTS: tuple[str, ...] = tuple(_BUILDERS)


def build_parts(names: Sequence[str], model: Titler, corpus: Corpus) -> dict[str, bytes]:
    """The bundle's files for these parts."""
    material, files = Material(model, corpus), {}
    for name in names:
        if name == "chooser" and not corpus.held_out:
            log.info("No chooser is built: it needs a few thousand pairs with a claim.")
            continue
        log.info("Building the part %s.", name)
        files[file_name(name)] = pack(_BUILDERS[name](material))
    return files
