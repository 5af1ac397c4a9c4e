"""How long a title is, given how long its claim is (Eriguchi 2016)."""

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import EncodedClaim
from titlegen.runtime.stepping import Arrays


class LengthTable:
    def __init__(self, arrays: Arrays) -> None:
        self._edges, self._costs = arrays["edges"], arrays["costs"]

    def costs(self, claim: EncodedClaim) -> NDArray[np.float32]:
        return self._costs[self._edges.searchsorted(len(claim.words))]
