"""The best next token at each step."""

from titlegen.search.space import Space


def search(space: Space) -> None:
    prefixes = space.roots
    while len(prefixes):
        expansion = space.expand(prefixes)
        prefixes = space.extend(expansion, range(len(prefixes)), expansion.guided.argmax(axis=1))
