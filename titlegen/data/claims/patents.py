"""From a text to its patents, each with its chosen claims, abstract and technical field."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from titlegen.data import limits
from titlegen.data.claims.amendments import drop_deletions
from titlegen.data.claims.broken_words import Spelling
from titlegen.data.claims.choose import Choice, choose
from titlegen.data.claims.forms import is_form
from titlegen.data.claims.labels import drop_claim_labels, drop_number_labels
from titlegen.data.claims.layout import clean_lines
from titlegen.data.claims.parts import cut_abstract, field, has_description, has_front_page
from titlegen.data.claims.section import Section, claims_sections
from titlegen.data.claims.split import split
from titlegen.data.record import Record
from titlegen.errors import InputError

_NO_HEADING = "the claims have no heading, so a numbered list that is worded as claims was read"


def records_from_text(id: str, text: str, title: str | None, choice: Choice) -> list[Record]:
    """The chosen claims of a document, a cell or one bare claim; else one record with an error."""
    first, *others = patents_in_text(id, text, title, choice)
    if not others:
        return first
    return warned(first, f"the text holds {len(others) + 1} claim sets, and the first was read")


def patents_in_text(id: str, text: str, title: str | None, choice: Choice) -> list[list[Record]]:
    """The same for each claim set of the text. One that only repeats the last is left out."""
    try:
        check_length(len(text))
        # Deleted text may span lines, whose numbers must go first.
        lines = drop_claim_labels(drop_deletions(clean_lines(text)))
        spelling = Spelling(lines)
        sections = list(islice(claims_sections(lines), limits.CLAIM_SETS + 1))
        if len(sections) > limits.CLAIM_SETS:
            raise InputError(f"the text has over {limits.CLAIM_SETS:,} claim sets")
        if not sections:
            return [[_abstract_record(id, lines, spelling, title, choice)]]
        patents: list[list[Record]] = []
        for section, around in zip(sections, _surroundings(lines, sections, spelling), strict=True):
            claims = spelling.mend(drop_number_labels(lines[section.start : section.end].strip()))
            is_marked = section.is_headed or bool(around)
            records = choose(id, split(claims, is_marked), title, choice)
            if section.start and not section.is_headed and has_description(around[0]):
                records = warned(records, _NO_HEADING)
            if not (patents and _repeats(records[0], patents[-1][0])):
                patents.append(_with_parts(records, around, spelling) if around else records)
        return patents
    except InputError as error:
        return [[Record(id, title=title, error=str(error))]]


def check_length(characters: int) -> None:
    if characters > limits.DOCUMENT_CHARACTERS:
        raise InputError(f"the text is over {limits.DOCUMENT_CHARACTERS:,} characters long")


def warned(records: list[Record], warning: str) -> list[Record]:
    return [
        record if record.error else replace(record, warnings=(*record.warnings, warning))
        for record in records
    ]


def _repeats(record: Record, earlier: Record) -> bool:
    """A reply may quote its first claim, or give a clean copy of the whole set."""
    return (
        not record.error and record.claim == earlier.claim and record.claims in ((), earlier.claims)
    )


def _surroundings(lines: str, sections: list[Section], spelling: Spelling) -> Iterator[list[str]]:
    """For each claim set, the stretches of text that may hold its other parts."""
    edges = [0, *(edge for section in sections for edge in (section.heading, section.end))]
    gaps = [lines[start:end] for start, end in zip(edges[::2], [*edges[1::2], None], strict=True)]
    if len(sections) == 1:
        yield list(filter(None, gaps))
        return
    # Between two sets, an abstract is the next patent's if the first patent's comes first too.
    abstract_leads = bool(cut_abstract(gaps[0], spelling)[0])
    before = gaps[0]
    for after in gaps[1:]:
        abstract, rest = ("", after) if abstract_leads else cut_abstract(after, spelling)
        yield [before, f"ABSTRACT\n{abstract}"]
        before = rest


def _with_parts(records: list[Record], around: list[str], spelling: Spelling) -> list[Record]:
    abstract, technical_field = _parts(around, spelling)
    return [
        record if record.error else replace(record, abstract=abstract, field=technical_field)
        for record in records
    ]


def _parts(around: list[str], spelling: Spelling) -> tuple[str, str]:
    cuts = [cut_abstract(text, spelling) for text in around]
    abstract = next((abstract for abstract, _ in cuts if abstract), "")
    return abstract, next(filter(None, (field(rest, spelling) for _, rest in cuts)), "")


def _abstract_record(
    id: str, lines: str, spelling: Spelling, title: str | None, choice: Choice
) -> Record:
    if has_front_page(lines):
        lack = "found a patent's front page but no claims"
    elif is_form(lines) and not has_description(lines):
        lack = "found a numbered form or outline but no claims"
    else:
        lack = f"found {'a description' if has_description(lines) else 'an abstract'} but no claims"
    abstract, technical_field = _parts([lines], spelling)
    if not abstract or isinstance(choice, int):
        raise InputError(lack)
    warnings = (f"{lack}, so the abstract was read instead",)
    return Record(
        id,
        abstract,
        title,
        is_abstract=True,
        abstract=abstract,
        field=technical_field,
        warnings=warnings,
    )
