"""Write the list of words by which the parser mends a word that is broken at a line's end.

python benchmarks/word_list.py CORPUS_FOLDER > titlegen/data/claims/words.txt
"""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

import click

FEWEST_ABSTRACTS = 5
FEWEST_FOR_SHORT_WORDS = 40
"""Short fragments, such as "ing", occur by accident."""


def counted_words(corpus: Path) -> Counter[str]:
    """In how many training abstracts each word stands in lower case, and so is no acronym."""
    counts: Counter[str] = Counter()
    for name in ("abstracts", "applications/train", "applications/more"):
        with gzip.open(corpus / f"{name}.jsonl.gz") as lines:
            for row in map(json.loads, lines):
                counts.update({*re.findall(r"\b[a-z]+(?:-[a-z]+)*\b", row.get("abstract") or "")})
    return counts


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(corpus: Path) -> None:
    counts = counted_words(corpus)
    for word, count in sorted(counts.items()):
        fewest = FEWEST_FOR_SHORT_WORDS if len(word) < 5 else FEWEST_ABSTRACTS
        # A compound is listed only to outvote its solid spelling: "multi-layer".
        solid = counts[word.replace("-", "")]
        if count >= fewest and ("-" not in word or FEWEST_ABSTRACTS <= solid < 4 * count):
            print(word)


if __name__ == "__main__":
    main()
