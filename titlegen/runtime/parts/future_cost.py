"""The cost still to come after a prefix, estimated from the decoder's state (Li 2017)."""

import numpy as np
from numpy.typing import NDArray

from titlegen.runtime.stepping import Arrays
from titlegen.search.model import State


class FutureCostHead:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def predict(self, state: State) -> NDArray[np.float32]:
        return self.from_features(features(state))

    def from_features(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        arrays = self._arrays
        hidden = np.maximum(rows @ arrays["hidden_kernel"] + arrays["hidden_bias"], 0)
        return np.maximum(hidden @ arrays["output_kernel"] + arrays["output_bias"], 0)[:, 0]


def features(state: State) -> NDArray[np.float32]:
    """An LSTM's cell has no bounds. `arcsinh` tames it, yet keeps what it has counted."""
    return np.hstack([state.rows["row_hidden"], np.arcsinh(state.rows["row_cell"])])
