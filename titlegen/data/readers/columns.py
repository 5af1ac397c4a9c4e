"""Which columns of a table hold the claim, the title and the id."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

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
_ABSTRACT = _names("abstract abstract_text patent_abstract abstract_localized")
_FIELD = _names("field technical_field field_of_invention field_of_the_invention")
_DESCRIPTION = _names(
    "description description_text full_description description_localized specification"
    " background brief_summary detailed_description"
)
_TITLE = _names(
    "title invention_title patent_title title_of_invention title_of_the_invention title_text"
    " application_title title_localized english_title"
)
_ID = _names(
    "id publication_number publication_no pub_number pub_no publication_id patent_number patent_no"
    " patent_id document_number document_id doc_number doc_id display_key lens_id"
    " application_number application_no application_id publication_numbers record_number"
    " pn number"
)
_LABELS = ("source", "slice")
_ROLES = (_CLAIM + _CLAIM_SET, _ABSTRACT, _TITLE, _ID)
_ENGLISH = re.compile(r"[\W_](?:en|english)\W*$")
_LANGUAGE = re.compile(r"[\W_]+(?:en|english|original)\W*$")


@dataclass(frozen=True)
class Columns:
    claim: str | None
    claim_set: str | None
    abstract: str | None
    field: str | None
    descriptions: tuple[str, ...]
    """The first of them that a row fills is its description."""
    title: str | None
    ids: tuple[str, ...]
    """The first of them that a row fills is its id."""
    labels: tuple[tuple[str, str], ...]
    """(label, column)"""

    @property
    def used(self) -> list[str]:
        parts = (self.claim, self.claim_set, self.abstract, self.field, *self.descriptions)
        return [*{*filter(None, (*parts, self.title)), *self.ids, *dict(self.labels).values()}]


@lru_cache(maxsize=64)
def find_columns(header: tuple[str, ...], options: ReadOptions) -> Columns:
    def among(usual: Iterable[str], given: str | None = None) -> list[str]:
        if given in header:
            return [name for name in header if name == given]
        wanted = [_fold(given)] if given else usual
        return [name for each in wanted for name in header if _fold(name) == each]

    def best(usual: Iterable[str], option: str, given: str | None = None) -> str | None:
        found = among(usual, given)
        if not given:
            found = [name for name in found if _is_english(name)] or found
        rivals = found if usual is _CLAIM else [n for n in found if _fold(n) == _fold(found[0])]
        if len(rivals) > 1:
            raise _refusal(f"both {rivals[0]!r} and {rivals[1]!r} could be meant", option, header)
        return found[0] if found else None

    claim = best(_CLAIM, "claim", options.claim_column)
    title = best(_TITLE, "title", options.title_column)

    def part(usual: Iterable[str], given: str | None = None) -> list[str]:
        found = [name for name in among(usual, given) if name not in (claim, title)]
        return sorted(found, key=lambda name: name != given and not _is_english(name))

    return Columns(
        claim=claim,
        claim_set=None if options.claim_column else best(_CLAIM_SET, "claim"),
        abstract=next(iter(part(_ABSTRACT, options.abstract_column)), None),
        field=next(iter(part(_FIELD)), None),
        descriptions=tuple(part(_DESCRIPTION)),
        title=title,
        ids=tuple(among(_ID, options.id_column)),
        labels=tuple((_fold(name), name) for name in among(_LABELS)),
    )


def check_columns(header: Collection[str], options: ReadOptions) -> None:
    """Refuse a table that has no claims, or lacks a column that the user named."""
    folded = {*map(_fold, header)}
    for option, given in options.columns.items():
        if _fold(given) not in folded:
            raise _refusal(f"there is no column {given!r}", option, header)
    if not names_claims(header, options):
        raise _refusal("no column is named for claims", "claim", header)


def names_claims(header: Iterable[str], options: ReadOptions) -> bool:
    abstracts = [_fold(options.abstract_column)] if options.abstract_column else _ABSTRACT
    given = options.claim_column
    wanted = {_fold(given)} if given else {*_CLAIM, *_CLAIM_SET, *abstracts}
    return not wanted.isdisjoint(map(_fold, header))


def header_score(cells: Iterable[object], options: ReadOptions) -> int:
    """How many roles a row's cells name. Claims count twice."""
    folded = {_fold(cell) for cell in cells if isinstance(cell, str) and len(cell) < 200}
    given = {*map(_fold, options.columns.values())}
    has_claims, *has_others = (not folded.isdisjoint(names) for names in _ROLES)
    return 2 * has_claims + sum(has_others) + 3 * len(folded & given)


def _is_english(name: str) -> bool:
    return bool(_ENGLISH.search(name.casefold()))


@lru_cache(maxsize=1024)
def _fold(name: str) -> str:
    """One spelling for "First Claim", "first_claim", "firstClaim" and "First claim (English)"."""
    spelt = _LANGUAGE.sub("", name.casefold()).replace(" #", " no")
    return re.sub(r"[\W_]", "", spelt) or name.strip()


def _refusal(problem: str, option: str, header: Collection[str]) -> InputError:
    shown = [repr(name if len(name) < 40 else name[:37] + "...") for name in header if name]
    listed = ", ".join(shown[:60]) + ", ..." * (len(shown) > 60)
    return InputError(f"{problem}; choose with --{option}-column from {listed}")
