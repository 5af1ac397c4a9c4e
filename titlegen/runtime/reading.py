"""From a record to what a model reads of it, under `--read` and `--style`."""

from titlegen.data.application import PARTS, Application
from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.record import Record
from titlegen.errors import InputError
from titlegen.search import SearchOptions


def encode_record(codec: Codec, record: Record, options: SearchOptions) -> EncodedClaim:
    whole, allowed = Application.of(record, options.style), _allowed(record, options)
    application = whole.only(["claim", *allowed] if "claims" in allowed else allowed)
    if whole.parts and not application.parts:
        has = ", ".join(whole.parts)
        raise InputError(f"there is no {' or '.join(allowed)} to read; --read can take {has}")
    return codec.read(application).supplied_with(options.given_words)


def parts_used(claim: EncodedClaim, record: Record, options: SearchOptions) -> tuple[str, ...]:
    """With `--read claims`, the claim is read as one of the set."""
    allowed = _allowed(record, options)
    return tuple(part for part in claim.application.parts if part in allowed) or ("claims",)


def _allowed(record: Record, options: SearchOptions) -> tuple[str, ...]:
    return options.read or (("claim",) if record.is_chosen else PARTS)
