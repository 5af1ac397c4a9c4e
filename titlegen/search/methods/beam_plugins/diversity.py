"""A penalty for being a later sibling, so that weaker parents keep a child (Li, 2016)."""

from titlegen.search.methods.beam_plugins.candidates import Candidates, Plugin


class Diversity(Plugin):
    def rank(self, candidates: Candidates) -> None:
        candidates.keys = candidates.keys + self.options.diversity * candidates.ranks
