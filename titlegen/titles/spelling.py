"""Give a title's words the spelling that the claim uses for them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from titlegen.data.vocabulary import UNKNOWN, Vocabulary
from titlegen.data.words import fold, fold_all
from titlegen.titles.case import Case, in_case
from titlegen.titles.english import FUNCTION_WORDS
from titlegen.titles.names import bracketed_names, species

_BEFORE_A_SENTENCE = re.compile(r"[.:;)•¶-]?|\((?:[a-z]|[ivx]+)\)")
_CAPITALISED = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ']*(?:[-/][A-Z]?[a-zß-ÿ]+)*")
# "X-ray" and "Li-ion" owe their capital to no sentence, but "In-line" does.
_SYMBOL_FIRST = re.compile(r"(?!Bi|Co|De|In|No|On|Re|Un|Up)[A-Z][a-z]?-|[B-Z]$")
_LONG_RUN = re.compile(r"[A-Z]{5}|[A-Z]{3}-[A-Z]{3}")
_TAKES_A_LETTER = frozenset({"vitamin", "hepatitis", "influenza", "bisphenol"})
_OXIDATION_STATE = re.compile(r"\((?:i{1,3}|iv|vi{0,3})\)")


class Speller:
    """Writes titles for one claim.

    Capitals that open a sentence say nothing, nor does a claim typed in one case throughout. For
    those words, `vocabulary` tells "MOSFET" from "RACQUET"; without it, their shape has to.
    """

    def __init__(self, claim_words: Sequence[str], vocabulary: Vocabulary | None = None) -> None:
        # The padding gives every word two neighbours.
        self._words = ["", *claim_words, ""]
        self._folded = fold_all(self._words)
        self._vocabulary = vocabulary
        self._telling_places: dict[str, list[int]] = {}
        self._spelt: dict[str, str] = {}
        self._brackets = list(map(list, bracketed_names(claim_words)))
        self._species = {name[1:] for name in species(claim_words)}

    def write(self, words: Sequence[str], case: Case = "sentence") -> str:
        """The title as it is printed, from its words as the model gives them."""
        folded = ["", *map(fold, words), ""]
        spelt = [
            self._spell_between(before, key, after) if key in FUNCTION_WORDS else self._spell(word)
            for word, before, key, after in zip(words, folded, folded[1:], folded[2:], strict=False)
        ]
        for place, pair in enumerate(pairwise(folded[1:]) if self._species else ()):
            if pair in self._species:
                spelt[place] = f"{pair[0].upper()}."
        return in_case(self._bracketed(spelt) if self._brackets else spelt, case)

    def _bracketed(self, words: Sequence[str]) -> list[str]:
        """A title holds no lone bracket, so "poly(vinyl alcohol)" arrives as three bare words."""
        joined = list(words)
        for start in reversed(range(len(words))):
            for name in self._brackets:
                end = start + len(name)
                if list(map(fold, joined[start:end])) == name:
                    joined[start:end] = [f"{joined[start]}({' '.join(joined[start + 1 : end])})"]
        return joined

    def _spell(self, word: str) -> str:
        if word not in self._spelt:
            key = fold(word)
            if _OXIDATION_STATE.fullmatch(key):
                return key.upper()  # The claim's "(iii)" is a list label, which no title holds.
            self._spelt[word] = self._claims_own(key) or self._without_evidence(word)
        return self._spelt[word]

    def _claims_own(self, key: str) -> str | None:
        spellings = [self._words[place] for place in self._places(key)]
        if len(set(spellings)) > 1:
            counts = Counter(spellings)
            return max(counts, key=lambda spelling: (counts[spelling], spelling.islower()))
        if spellings:
            return spellings[0]
        singular = self._claims_own(key[:-1]) if re.fullmatch(r".+[^s]s", key) else None
        return f"{singular}s" if singular and len(key) > 3 and singular.isupper() else None

    def _without_evidence(self, word: str) -> str:
        if self._vocabulary and word.islower() and (key := fold(word)) in self._folded:
            # A model of pieces writes even "LED" in lower case if the claim is all in capitals.
            word = self._words[self._folded.index(key)]
        if word.islower() or word not in self._words:
            return word
        if self._vocabulary and (id := self._vocabulary.id(word)) != UNKNOWN:
            return self._vocabulary.words[id]
        if _CAPITALISED.fullmatch(word):
            return word if _SYMBOL_FIRST.match(word) else word.lower()
        is_shouted = word.isupper() and _LONG_RUN.search(word) and not re.search(r"\d", word)
        return word.lower() if is_shouted else word

    def _spell_between(self, before: str, key: str, after: str) -> str:
        """A function word is a symbol only beside the same words: "vitamin A", "AND gate"."""
        if key == "a" and before in _TAKES_A_LETTER:
            return "A"
        if key not in self._symbols:
            return key

        def likeness(place: int) -> int:
            # A title can't end on the function word itself.
            same = [(before, self._folded[place - 1]), (after, self._folded[place + 1])]
            ends_on_symbol = after in ("", ",") and self._words[place] != key
            return 2 * ends_on_symbol + sum(
                1 if ours in FUNCTION_WORDS or not ours.isalnum() else 2
                for ours, theirs in same
                if ours == theirs
            )

        ranked = [(likeness(place), self._words[place]) for place in self._places(key)]
        best, spelling = max(ranked, default=(0, key))
        return spelling if best >= 2 else key

    @cached_property
    def _symbols(self) -> frozenset[str]:
        """The function words that the claim also writes with a capital, after its first word."""
        return FUNCTION_WORDS.intersection(map(str.lower, set(self._words[2:]) - FUNCTION_WORDS))

    def _places(self, key: str) -> list[int]:
        """Where the claim has this word in a spelling that means something."""
        if key not in self._telling_places:
            places, place = [], 0
            for _ in range(0 if self._is_one_case else self._folded.count(key)):
                place = self._folded.index(key, place + 1)
                if not self._has_idle_capital(place):
                    places.append(place)
            self._telling_places[key] = places
        return self._telling_places[key]

    def _has_idle_capital(self, place: int) -> bool:
        return bool(
            _CAPITALISED.fullmatch(self._words[place])
            and (_BEFORE_A_SENTENCE.fullmatch(self._words[place - 1]) or self._is_title_case)
        )

    @cached_property
    def _is_one_case(self) -> bool:
        # A chemical claim is full of symbols, but its English words are still in lower case.
        lower = sum(map(str.islower, self._words))
        upper = sum(map(str.isupper, self._words))
        if upper > lower:
            long = [word for word in self._words if len(word) > 5 and word.isalpha()]
            return 2 * sum(map(str.isupper, long)) > len(long)
        return not upper and "".join(self._words).islower()

    @cached_property
    def _is_title_case(self) -> bool:
        long = [word for word in self._words if len(word) > 4]
        return sum(map(str.istitle, long)) > 2 * sum(map(str.islower, long))
