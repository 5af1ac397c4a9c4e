"""Why a claim can have no title under the drafter's constraints."""

from itertools import pairwise

from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.words import fold
from titlegen.errors import OptionError
from titlegen.search.constraints.form import is_stray, spared_names
from titlegen.search.constraints.required import automaton
from titlegen.search.fields import flag, name_of
from titlegen.search.settings import Settings
from titlegen.titles.overlap import stems

_CONSTRAINTS = ("prefix", "require", "ban", "max_length", "must_finish", "no_repeat_ngram_size")
_RULES = ("well_formed", "grounded", "fileable")


def require_room(codec: Codec, options: Settings) -> None:
    """Refuse constraints too long for any title of this model, whatever the claim."""
    limit = options.max_length or codec.title_limit
    room = f"a title has at most {limit} (--max-length)"
    if options.min_length > limit:
        raise OptionError(f"--min-length asks for {options.min_length} words, but {room}")
    if len(options.prefix_words) > limit:
        raise OptionError(f"--prefix has {len(options.prefix_words)} words, but {room}")
    phrases = tuple(tuple(map(fold, phrase)) for phrase in options.required)
    if (needed := automaton(phrases).missing[0]) > limit:
        raise OptionError(f"--require needs {needed} words, but {room}")


def obstacle(claim: EncodedClaim, options: Settings) -> str | None:
    """What can be told of this claim without searching."""
    for name, phrases in (("prefix", [options.prefix_words]), ("require", options.required)):
        for before, word in (pair for phrase in phrases for pair in pairwise(("", *phrase))):
            if not claim.can_write(word):
                return f"{flag(name)}: the model can't write {word!r}{_way_out(claim, word)}"
            is_label = options.well_formed and is_stray(fold(word))
            if is_label and (fold(before), fold(word)) not in spared_names(claim, options):
                return f"{flag(name)}: {word!r} reads as a list label; see --no-well-formed"
    return None


def _way_out(claim: EncodedClaim, word: str) -> str:
    """Another form that it can write, such as "solar cell" or "(PMMA)", or else the reason."""
    wanted = set(stems(word))
    akin = [[other] for other in claim.words if wanted and wanted.issubset(stems(other))]
    akin.sort(key=lambda words: len(words[0]))
    nearest = claim.nearest(word)
    for words in (nearest, *akin):
        if words and all(map(claim.can_write, words)):
            return f", but it can write {' '.join(words)!r}"
    return f": {claim.codec.writes}"


def no_title(options: Settings) -> str:
    """For a search that came back empty."""
    flags = [flag(name) for name in _CONSTRAINTS if getattr(options, name)]
    if options.min_length > 1:
        flags.append(flag("min_length"))
    flags += [flag(name) for name in _RULES if getattr(options, name)]
    message = f"--search {name_of(options.search)} found no title"
    return f"{message} that satisfies {', '.join(flags)}" if flags else message
