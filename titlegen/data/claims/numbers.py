"""The numbers in a text that could start a claim, with the evidence for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from titlegen.data import limits
from titlegen.data.claims.amendments import CANCELLED, STATUS
from titlegen.data.claims.wording import opens_a_claim, opens_a_dependent_claim
from titlegen.data.patterns import lazy_pattern
from titlegen.errors import InputError

_NUMBER = lazy_pattern(
    rf"""(?P<first>[0-9](?<![\w,/-].)(?<!\d\..)[0-9]{{0,3}})
    (?: (?:\.?\ ?(?:[-–—−‐‑,&]|to|through|,?\ ?and)\ ?(?P<last>[0-9]{{1,4}})){{0,20}}
        \ ?(?P<status_mark>[.):\]]?)[.)]?\ ?(?P<status>(?={CANCELLED}|{STATUS}))
      | \ ?(?P<mark>[.):\]])(?!\d)[.)-]?\ ?(?!\d{{1,4}}(?:[.)]\ |\.?\ ?[-–][\d. ]+\(\w{{7}}))
      | (?:\ ?[-–—,])?\ (?=[A-Z][A-Za-z\ ])
    )""",
    re.VERBOSE,
)
_PREFIX = lazy_pattern(
    rf"(?:{STATUS}\ ?)?(?P<style>[(\[]?(?i:(?<![a-z])claims?\ ?(?:no\.?\ ?|\#)?)?)$", re.VERBOSE
)
_FULL_STOP = lazy_pattern(
    r"""(?:\.(?<!\b(?:fig|ref|nos|sub|sup)\.)(?<!\b(?:no|eq|ca|ex)\.)(?<!figs\.|prox\.)["'”’)\]]?
    |\||;;)\ ?$  # Databases put these two between claims.""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_CANCELLED = lazy_pattern(rf"{CANCELLED};?\ ?$", re.VERBOSE)
_LOOK_BACK = 48


@dataclass
class Number:
    """A number such as "1.", "Claim 2:" or "3-9." in `text`, which is on one line."""

    text: str
    start: int
    end: int
    first: int
    last: int
    prefix: str
    mark: str
    has_status: bool

    @property
    def style(self) -> tuple[str, str]:
        return self.prefix, self.mark

    @property
    def is_capitalised(self) -> bool:
        return self.text[self.end : self.end + 1].isupper()

    @cached_property
    def follows_full_stop(self) -> bool:
        before = self.text[max(0, self.start - _LOOK_BACK) : self.start]
        return bool(_FULL_STOP.search(before) or _AFTER_CANCELLED.search(before))

    @cached_property
    def opens_a_claim(self) -> bool:
        return self.has_status or opens_a_claim(self.text, self.end)

    @property
    def is_dependent(self) -> bool:
        return opens_a_dependent_claim(self.text, self.end)

    @property
    def has_article(self) -> bool:
        return self.text.startswith(("A ", "An ", "The "), self.end)

    @property
    def can_be_first(self) -> bool:
        """Whether it is a claim's number if nothing precedes it, unlike "10 Volt battery"."""
        return bool(self.mark or self.prefix or self.has_status or self.has_article)


def find_numbers(text: str) -> Iterator[Number]:
    for count, match in enumerate(_NUMBER.finditer(text), 1):
        if count > limits.NUMBERED_ITEMS:
            raise InputError(f"the text has over {limits.NUMBERED_ITEMS:,} numbered items")
        if match["first"].startswith("00"):  # A paragraph of the description: "[0012]".
            continue
        prefix = _PREFIX.search(text, max(0, match.start() - _LOOK_BACK), match.start())
        assert prefix  # It may be empty.
        yield Number(
            text,
            start=prefix.start(),
            end=match.end(),
            first=int(match["first"]),
            last=int(match["last"] or match["first"]),
            prefix=prefix["style"].lower().rstrip("s "),
            mark=match["mark"] or match["status_mark"] or "",
            has_status=match["status"] is not None,
        )


def leading_number(text: str) -> Number | None:
    number = next(find_numbers(text[:800].replace("\n", " ")), None)
    return number if number and number.start == 0 and number.can_be_first else None
