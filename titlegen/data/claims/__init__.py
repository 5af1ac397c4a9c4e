"""From a document, a cell or a list of claims to the records of the chosen ones."""

from titlegen.data.claims.choose import Choice, records_from_claims
from titlegen.data.claims.patents import records_from_text

__all__ = ["Choice", "records_from_claims", "records_from_text"]
