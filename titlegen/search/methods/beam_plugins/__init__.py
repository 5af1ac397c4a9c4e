"""The options that bend a beam search, each in its own class."""

from titlegen.search.methods.beam_plugins.candidates import Plugin
from titlegen.search.methods.beam_plugins.diversity import Diversity
from titlegen.search.methods.beam_plugins.future_cost import FutureCost
from titlegen.search.methods.beam_plugins.pruning import (
    EarlyStopping,
    Provisional,
    ScoreThreshold,
    Shrinking,
    Threshold,
)
from titlegen.search.methods.beam_plugins.required import RequiredPhrases
from titlegen.search.space import Space


def plugins_for(space: Space) -> list[Plugin]:
    """In the order in which they act."""
    options = space.options
    wanted = {
        RequiredPhrases: options.require,
        Diversity: options.diversity,
        Shrinking: options.shrink,
        FutureCost: options.future_cost,
        Threshold: options.beam_threshold is not None,
        Provisional: space.masks.least_children,
        ScoreThreshold: options.score_threshold,
        EarlyStopping: options.early_stopping,
    }
    return [plugin(space) for plugin, is_wanted in wanted.items() if is_wanted]
