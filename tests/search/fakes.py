"""Models small enough to enumerate, whose distribution is a hash of the claim and the prefix."""

import zlib
from functools import cache

import numpy as np

from titlegen.data.encoding import TOKEN, WORD, Codec
from titlegen.data.vocabulary import PAD, START, STOP, Vocabulary
from titlegen.search import BeamSearchMixin, SearchOptions
from titlegen.search.model import Narrowed, State, Step

CLAIMS = (
    "A gear with a shaft",
    "A pump comprising a rotor, a valve and a gear; the valve being shut",
    "Valve",
    "A shaft for pumps (a) turning the gear",
)


def formed(**options):
    """Options with no rules but those of form."""
    return SearchOptions(**{"grounded": False, "fileable": False, "distinct": False} | options)


def plain(**options):
    """Options without any rules, so that every sequence of words is a title."""
    return formed(**{"well_formed": False} | options)


class Predictor:
    def __init__(self, predict):
        self.predict = predict


@cache  # Seeding takes most of a step's time, and many tests walk the same prefixes.
def _hashed(salt, key, prefix, size):
    random = np.random.default_rng(zlib.crc32(repr((salt, key, prefix)).encode()))
    return random.normal(size=size), random.dirichlet(np.ones(len(key))).astype(np.float32)


class HashModel(BeamSearchMixin):
    """The state holds the whole prefix, so a state that strays from its prefix changes the odds."""

    def __init__(
        self, words="gear pump valve", limit=4, copies=False, salt=0, sharpness=1.5, stop=0.0
    ):
        vocabulary = Vocabulary(words.split())
        self.codec = Codec(vocabulary, 20, limit, len(vocabulary), copies)
        self.salt, self.sharpness, self.stop = salt, sharpness, stop
        self.infenc, self.infdec = Predictor(self._encode), Predictor(self._decode)
        self.parts, self.rerankers = {}, {}
        self.has_attention = True
        self.calls = []
        """The rows of each decoder call."""
        self.distribution = cache(self.distribution)

    def claims(self, count=None):
        return [self.codec.encode(text) for text in CLAIMS[:count]]

    def claim(self):
        return self.claims(1)[0]

    def part(self, name):
        return self.parts.get(name) or super().part(name)

    def reranker(self, name):
        return self.rerankers.get(name) or super().reranker(name)

    def distribution(self, key, prefix):
        """Log-probabilities and attention. `key` is the claim's tokens."""
        noise, attention = _hashed(self.salt, key, prefix, self.codec.token_count)
        logits = self.sharpness * noise
        logits[:STOP] -= 2  # Markers are possible, so it is the search that must keep them out.
        logits[STOP] += self.stop
        copies = range(self.codec.writable, self.codec.token_count)
        logits[[token for token in copies if token not in key]] = -np.inf
        logprobs = (logits - np.logaddexp.reduce(logits)).astype(np.float32)
        return logprobs, attention

    def after(self, claim, prefix):
        return self.distribution(tuple(claim.ids[:, TOKEN].tolist()), tuple(prefix))

    def read(self, state):
        """The claim's key and the prefix of each row."""
        keys = state.claims["keys"][state.owners].tolist()
        return [
            (tuple(t for t in key if t != PAD), tuple(t for t in prefix if t not in (PAD, START)))
            for key, prefix in zip(keys, state.rows["prefix"].tolist(), strict=True)
        ]

    def _encode(self, ids):
        keys = np.where(ids[:, :, WORD] == PAD, PAD, ids[:, :, TOKEN])
        prefix = np.full((len(ids), 40), PAD)
        return State({"prefix": prefix}, {"keys": keys}, np.arange(len(ids)))

    def _extended(self, prefixes, last_tokens):
        return np.column_stack([prefixes[:, 1:], last_tokens])

    def _decode(self, last_tokens, state):
        assert len(state) == len(last_tokens) > 0
        self.calls.append(len(state))
        prefix = self._extended(state.rows["prefix"], last_tokens)
        state = State({"prefix": prefix}, state.claims, state.owners)
        steps = [self.distribution(*row) for row in self.read(state)]
        attention = np.zeros((len(state), state.claims["keys"].shape[1]), dtype=np.float32)
        for row, (_, weights) in zip(attention, steps, strict=True):
            row[: len(weights)] = weights
        logprobs = np.array([logprobs for logprobs, _ in steps])
        return Step(logprobs, state, attention if self.has_attention else None)


class TableModel(HashModel):
    """Probabilities given by hand: {prefix: {word: P}}, with "." for `STOP`, the default."""

    def __init__(self, table, limit=6, copies=False):
        words = dict.fromkeys(word for row in table.values() for word in row if word != ".")
        super().__init__(" ".join(words), limit, copies)
        self.table = table

    def distribution(self, key, prefix):
        vocabulary = self.codec.vocabulary
        logprobs = np.full(self.codec.token_count, -np.inf, dtype=np.float32)
        row = self.table.get(" ".join(vocabulary.words[token] for token in prefix), {".": 1})
        for word, probability in row.items():
            logprobs[STOP if word == "." else vocabulary.id(word)] = np.log(probability)
        return logprobs, np.full(len(key), 1 / len(key), dtype=np.float32)

    def texts(self, **options):
        claim = self.claim()
        return [text(claim, title) for title in self.search([claim], plain(**options))[0]]


class HashLengths:
    def costs(self, claim):
        return np.random.default_rng(len(claim.ids)).uniform(0, 4, size=4)


class ExactFuture:
    """The cost of the best way to end each prefix."""

    def __init__(self, model):
        self.model = model

    def predict(self, state):
        return np.array([self.to_come(*row) for row in self.model.read(state)])

    def to_come(self, key, prefix):
        if len(prefix) == self.model.codec.title_limit:
            return 0.0
        costs = -self.model.distribution(key, prefix)[0].astype(float)
        words = [token for token in range(STOP + 1, len(costs)) if costs[token] < np.inf]
        ways = [costs[token] + self.to_come(key, (*prefix, token)) for token in words]
        return min([*ways, costs[STOP] if prefix else np.inf])


class HashFuture:
    def predict(self, state):
        return state.rows["prefix"].sum(axis=1) * 7 % 5.0


class FirstWords:
    """A shortlist of the vocabulary's first words and the claim's own, in shuffled columns."""

    def __init__(self, model):
        self.model = model
        self.widths = set()

    def tokens(self, claim, n):
        own = {token for token in claim.ids[:, TOKEN].tolist() if token > STOP}
        kept = own | set(range(STOP, min(STOP + 1 + n, claim.codec.writable)))
        return np.random.default_rng(len(claim.ids)).permutation(sorted(kept))

    def narrow(self, claims, n):
        rows = [self.tokens(claim, n) for claim in claims]
        table = np.array([np.pad(row, (0, max(map(len, rows)) - len(row))) for row in rows])

        def decode(last_tokens, state):
            logprobs, state, attention = self.model.infdec.predict(last_tokens, state)
            tokens = table[state.owners]
            narrow = np.where(tokens == PAD, -np.inf, np.take_along_axis(logprobs, tokens, 1))
            self.widths.add(narrow.shape[1])
            return Step(narrow - np.logaddexp.reduce(narrow, 1, keepdims=True), state, attention)

        return Narrowed(Predictor(decode), table)


class HashReranker:
    weight = 0.5

    def __init__(self):
        self.judged = 0

    def cost(self, words):
        return zlib.crc32(" ".join(words).encode()) % 1000 / 250

    def costs(self, claims, titles):
        assert len(claims) == len(titles) and all(titles)
        self.judged += sum(map(len, titles))
        return [np.array([self.cost(words) for words in group]) for group in titles]


def equipped(**settings):
    """A hash model with every optional part."""
    model = HashModel(**settings)
    model.parts = {
        "lengths": HashLengths(),
        "future_cost": HashFuture(),
        "shortlist": FirstWords(model),
    }
    model.rerankers = {"lm": HashReranker()}
    return model


def text(claim, title):
    return " ".join(claim.title_words(title.tokens))
