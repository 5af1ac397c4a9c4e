"""Small models that write pieces of words, with the real codec around a fake splitter."""

import numpy as np

from tests.search.fakes import HashModel, TableModel
from titlegen.data.pieces import WORD_START, PieceCodec
from titlegen.data.vocabulary import MARKERS, STOP, Vocabulary
from titlegen.search.model import State

_UNUSED_COLUMNS = 2


class LongestFirst:
    """Stands in for SentencePiece, with T5's ids. It leaves out what it can't spell."""

    def __init__(self, pieces):
        self.pieces = pieces

    def unk_id(self):
        return 2

    def encode(self, word):
        ids, rest = [], WORD_START + (word.lower() if word[1:].isalpha() else word)
        while rest:
            piece = max(filter(rest.startswith, self.pieces), key=len, default=None)
            ids += [3 + self.pieces.index(piece)] if piece else []
            rest = rest[len(piece or " ") :]
        return ids


def piece_codec(pieces, limit):
    """An underscore marks a word's start."""
    pieces = [piece if "<" in piece else piece.replace("_", WORD_START) for piece in pieces]
    columns = len(MARKERS) + len(pieces) + _UNUSED_COLUMNS
    return PieceCodec(Vocabulary(pieces), 20, limit, columns, False, LongestFirst(pieces))


class PieceModel(HashModel):
    """No word has more than `most` pieces. Like T5's, the state is an array of objects."""

    def __init__(self, pieces, most=2, limit=12, **settings):
        super().__init__(**settings)
        self.codec, self.most = piece_codec(pieces.split(), limit), most
        words = self.codec.vocabulary.words
        self.inside = [t for t in range(STOP + 1, len(words)) if words[t][0] != WORD_START]

    def distribution(self, key, prefix):
        logprobs, attention = super().distribution(key, prefix)
        last = prefix[len(prefix) - self.most + 1 :]
        if len(prefix) >= self.most and set(last) <= set(self.inside):
            logprobs[self.inside] = -np.inf
        return logprobs - np.logaddexp.reduce(logprobs), attention

    def after(self, claim, prefix):
        return self.distribution(tuple(claim.ids[:, 0].tolist()), tuple(prefix))

    def read(self, state):
        keys = state.claims["keys"][state.owners].tolist()
        rows = zip(keys, state.rows["prefix"], strict=True)
        return [(tuple(filter(None, key)), prefix[1:]) for key, prefix in rows]

    def _encode(self, ids):
        prefix = np.fromiter([()] * len(ids), object)
        return State({"prefix": prefix}, {"keys": ids[:, :, 0]}, np.arange(len(ids)))

    def _extended(self, prefixes, last_tokens):
        pairs = zip(prefixes, last_tokens.tolist(), strict=True)
        return np.fromiter(((*prefix, token) for prefix, token in pairs), object)


class PieceTable(PieceModel):
    """{pieces so far: {piece: P}}, with "." for `STOP`, the default. Other pieces have `floor`."""

    def __init__(self, table, more="", floor=0.0, limit=12):
        pieces = [piece for row in table.values() for piece in row if piece != "."]
        super().__init__(" ".join(dict.fromkeys([*pieces, *more.split()])), limit=limit)
        self.table, self.floor = table, floor

    def distribution(self, key, prefix):
        names = [piece.replace(WORD_START, "_") for piece in self.codec.vocabulary.words]
        names[STOP] = "."
        row = self.table.get(" ".join(names[token] for token in prefix), {".": 1})
        chances = [row.get(name, self.floor) for name in names] + [0] * _UNUSED_COLUMNS
        with np.errstate(divide="ignore"):
            return np.log(chances, dtype=np.float32), np.full(len(key), 1 / len(key))

    texts = TableModel.texts
