"""Which columns of a table hold a patent's parts, its title and its id, by their names."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.options import ReadOptions
from titlegen.errors import InputError


def _names(names: str) -> tuple[str, ...]:
    return tuple(name.replace("_", "") for name in names.split())


_CLAIM = _names(
    "claim claim_text first_claim first_claim_text claim_1 claim_1_text claim_one 1st_claim"
    " main_claim independent_claim first_independent_claim exemplary_claim patent_claim"
)
# Of the others, the earlier name is preferred.
_CLAIM_SET = _names(
    "claims claims_text claim_set all_claims full_claims patent_claims claims_localized"
    " independent_claims"
)
_ABSTRACT = _names("abstract abstract_text patent_abstract application_abstract abstract_localized")
_FIELD = _names("field technical_field field_of_invention field_of_the_invention")
# The USPTO's "description" is the detailed one, and its "brief" comes before that.
_DESCRIPTION = _names(
    "full_description background_text brief brief_summary description description_text"
    " description_localized specification background detailed_description"
)
_TITLE = _names(
    "title invention_title patent_title title_of_invention title_of_the_invention title_text"
    " application_title title_localized"
)
_ID = _names(
    "id publication_number publication_no pub_number pub_no publication_id patent_number patent_no"
    " patent_id pgpub_id guid ucid document_number document_id doc_number doc_id display_key"
    " doc_key lens_id application_number application_no application_id publication_numbers"
    " record_number pn number ref our_ref reference docket docket_no docket_number"
)
_BARE_NUMBER = _names("doc_number document_number")
_COUNTRY = _names("jurisdiction country country_code")
_KIND = _names("kind kind_code")
_LABELS = ("source", "slice")
_ROLES = (_CLAIM + _CLAIM_SET, _ABSTRACT, _TITLE, _ID)

_ENGLISH = lazy_pattern(
    r"(?<![a-z])(?:en|eng|english|(?:machine.?)?translat(?:ed|ion))(?![a-z])", re.IGNORECASE
)
_ORIGINAL = lazy_pattern(r"(?<![a-z])orig(?:inal)?(?:.?language)?(?![a-z])", re.IGNORECASE)
_WORD_START = lazy_pattern(r"(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class Columns:
    """For each role its columns, best first. A row is read from the first that it fills."""

    claim: tuple[str, ...]
    claim_set: tuple[str, ...]
    abstract: tuple[str, ...]
    field: tuple[str, ...]
    description: tuple[str, ...]
    title: tuple[str, ...]
    id: tuple[str, ...]
    country: tuple[str, ...]
    kind: tuple[str, ...]
    labels: tuple[str, ...]

    @property
    def used(self) -> set[str]:
        return {name for names in vars(self).values() for name in names}


@lru_cache(maxsize=64)
def find_columns(header: tuple[str, ...], options: ReadOptions) -> Columns:
    def among(usual: Iterable[str], given: str | None = None) -> tuple[str, ...]:
        if given:
            for spelling in str, _letters:
                if found := [name for name in header if spelling(name) == spelling(given)]:
                    return tuple(found)
        wanted = [fold(given)] if given else usual
        found = [name for each in wanted for name in header if fold(name) == each]
        return tuple(sorted(found, key=language_rank))

    def unrivalled(usual: Iterable[str], option: str, given: str | None = None) -> tuple[str, ...]:
        found = among(usual, given)
        for rival in found[1:]:
            is_alike = usual is _CLAIM or fold(rival) == fold(found[0])
            if is_alike and language_rank(rival) == language_rank(found[0]):
                raise _refusal(f"both {found[0]!r} and {rival!r} could be meant", option, header)
        return found

    claim = unrivalled(_CLAIM, "claim", options.claim_column)
    title = unrivalled(_TITLE, "title", options.title_column)

    def part(usual: Iterable[str], given: str | None = None) -> tuple[str, ...]:
        return tuple(name for name in among(usual, given) if name not in claim + title)

    return Columns(
        claim=claim,
        claim_set=() if options.claim_column else unrivalled(_CLAIM_SET, "claim"),
        abstract=part(_ABSTRACT, options.abstract_column),
        field=part(_FIELD),
        description=part(_DESCRIPTION),
        title=title,
        id=among(_ID, options.id_column),
        country=() if options.id_column else among(_COUNTRY),
        kind=among(_KIND),
        labels=among(_LABELS),
    )


def check_columns(header: Collection[str], options: ReadOptions) -> None:
    """Refuse a table that has no claims, or lacks a column that the user named."""
    folded = {*map(fold, header)}
    for option, given in options.columns.items():
        if fold(given) not in folded:
            raise _refusal(f"there is no column {given!r}", option, header)
    if not (names_claims(header, options) or names_abstract(header, options)):
        raise _refusal("no column is named for claims", "claim", header)


def names_claims(header: Iterable[str], options: ReadOptions) -> bool:
    return _has(header, _CLAIM + _CLAIM_SET, options.claim_column)


def names_abstract(header: Iterable[str], options: ReadOptions) -> bool:
    return _has(header, _ABSTRACT, options.abstract_column)


def is_id(name: str) -> bool:
    return fold(name) in _ID


def is_bare_number(name: str) -> bool:
    """Whether the column holds a publication's number without its country and kind."""
    return fold(name) in _BARE_NUMBER


def header_score(cells: Iterable[object], options: ReadOptions) -> int:
    """How many roles a row's cells name. Claims count twice."""
    folded = {fold(cell) for cell in cells if isinstance(cell, str) and len(cell) < 200}
    given = {*map(fold, options.columns.values())}
    has_claims, *has_others = (not folded.isdisjoint(names) for names in _ROLES)
    return 2 * has_claims + sum(has_others) + 3 * len(folded & given)


def language_rank(name: str) -> int:
    """0 if the name says that its text is English, 2 if it says "original", and else 1."""
    name = _WORD_START.sub(" ", name)
    return 0 if _ENGLISH.search(name) else 2 if _ORIGINAL.search(name) else 1


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """One spelling for "First Claim", "first_claim", "firstClaimHtml" and "First claim (EN)"."""
    unmarked = _ORIGINAL.sub("", _ENGLISH.sub("", _WORD_START.sub(" ", name)))
    return _letters(unmarked).removesuffix("html") or _letters(name) or name.strip()


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold().replace(" #", " no"))


def _has(header: Iterable[str], usual: Collection[str], given: str | None) -> bool:
    return not {*([fold(given)] if given else usual)}.isdisjoint(map(fold, header))


def _refusal(problem: str, option: str, header: Collection[str]) -> InputError:
    shown = [repr(name if len(name) < 40 else name[:37] + "...") for name in header if name]
    listed = ", ".join(shown[:60]) + ", ..." * (len(shown) > 60)
    return InputError(f"{problem}; choose with --{option}-column from {listed}")
