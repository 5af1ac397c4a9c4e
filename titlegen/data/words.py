"""Text as words. A compound such as "IL-6" stays whole, so a copy of it is spelt right."""

import re
import unicodedata
from collections.abc import Sequence

from titlegen.data.normalise import normalise

_LETTER = r"[^\W\d_]"
_PRIMES = r"""['"]{0,3}"""
_LOCANT = rf"(?:\d{{1,2}}{_LETTER}?|{_LETTER}){_PRIMES}"
_JOINT = rf"""(?:
      (?:{_PRIMES}|\+)[-/&·_] | '                                      # 5'-UTR, Na+/K+, user's
    | (?<=\d){_PRIMES}[.,:](?=\d)                                      # 0.5, 2',3'-dideoxy
    | (?:(?<=\d)|(?<=\d{_LETTER})|(?<=\b{_LETTER})){_PRIMES},
      (?=(?:{_LOCANT},){{0,9}}{_LOCANT}-)                              # N,N'-diphenyl
    | (?:(?<=[a-z\d][A-Z\d])|(?<=\d\d)|(?<=\b[A-Z][a-z])):(?=[A-Z])    # Nd:YAG, ZnO:Al
    | (?<=\b[A-Z])\.(?=[A-Z]\b)                                        # L.E.D
)"""
_BRACKETED = r"""(?:
      \((?:[^\s()]|\([^\s()]{1,60}+\)){1,60}+\)
    | \[(?:[^\s\[\]]|\[[^\s\[\]]{1,60}+\]){1,60}+\]
    | \{[^\s{}]{1,90}+\}
)"""
_PART = rf"(?:[^\W_]+|{_BRACKETED})"
_WORD = re.compile(rf"{_PART}(?:{_JOINT}?{_PART})*+(?:[+\#%]{{1,2}}(?!\w))?|\S", re.VERBOSE)
_LEADING_LINK = re.compile(r"^\[[A-Z]{2}\w+\]\(\S+\) - ")
_IN_TITLES = {"&": "and", ";": ",", ":": ","}


def claim_words(text: str) -> list[str]:
    """The words and punctuation marks of a claim, as it spells them."""
    return _WORD.findall(normalise(text))


def title_words(text: str) -> list[str]:
    """The words and commas of a title. No other mark stands alone in one.

    A scraped title may open with a Markdown link to its patent, which is no part of it.
    """
    words: list[str] = []
    for written in claim_words(_LEADING_LINK.sub("", text).replace(" / ", "/")):
        word = _IN_TITLES.get(written, written)
        if is_word(word) or (word == "," and words and words[-1] != ","):
            words.append(word)
    return words[:-1] if words[-1:] == [","] else words


def is_word(word: str) -> bool:
    return any(map(str.isalnum, word))


def fold(word: str) -> str:
    """The form under which spellings count as one word: "CO₂", "CO2" and "co2"."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


def fold_all(words: Sequence[str]) -> list[str]:
    """Quicker than a call for each."""
    return [word.lower() if word.isascii() else fold(word) for word in words]
