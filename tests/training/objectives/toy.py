"""A task so small that every title can be listed."""

import itertools

import keras
import numpy as np

from titlegen.data.application_encoding import END_OF_PART
from titlegen.data.encoding import pad
from titlegen.data.record import Record
from titlegen.data.vocabulary import MARKERS, STOP, UNKNOWN, Vocabulary
from titlegen.evaluation.metrics import rouge_l
from titlegen.models import NetworkSettings
from titlegen.models.architectures import ARCHITECTURES
from titlegen.training.batches import Batch
from titlegen.training.checkpoint import Checkpoint
from titlegen.training.config import Config
from titlegen.training.corpus import examples
from titlegen.training.objectives import OBJECTIVES

WORDS = ["gear", "pump", "seal", "lamp"]
PAIRS = {
    "gear pump rotor": "pump gear seal",
    "seal rotor": "seal lamp",
    "lamp gear": "gear",
    "pump pump lamp seal": "lamp pump gear",
}
LIMIT, ALPHA = 3, 1.2


class Toy:
    """An untrained network and an objective for it, with no help from the likelihood."""

    def __init__(self, objective, architecture, dropout=0.0, **settings):
        keras.utils.set_random_seed(0)
        kind, network = ARCHITECTURES[architecture], NetworkSettings(8, 16, dropout)
        reach = 10 if kind.codec_class.reads_applications else 4  # Four words, either way.
        writable = len(MARKERS) + len(WORDS)
        codec = kind.codec_class(Vocabulary(WORDS), reach, LIMIT, writable, kind.copies)
        self.model = kind(codec, network)
        # A new network finds all words about as likely, and would leave a search little to do.
        for weights in self.model.weights:
            weights.assign_add(np.random.normal(0, 0.3, weights.shape))
        config = Config(
            architecture,
            network=network,
            objective_settings={"likelihood_weight": 0, **settings},
            decoding={"length_norm": "gnmt", "length_penalty": ALPHA},
        )
        self.objective = OBJECTIVES[objective].for_run(self.model, config)
        self.claims = [codec.encode(claim) for claim in PAIRS]
        records = [Record("", claim=claim, title=title) for claim, title in PAIRS.items()]
        self.batch = Batch.of(examples(codec, records))

    def learn(self, steps, rate=0.02):
        for _ in range(steps):
            self.objective.learn(self.batch, rate)

    def words(self, claim):
        encoded = self.claims[claim]
        return sorted(set(map(encoded.token, [*WORDS, *encoded.words])) - {UNKNOWN})

    def logprobs(self, claim):
        """Of every prefix and every finished title, by the network's training graph."""
        longest = itertools.product(self.words(claim), repeat=LIMIT + 1)
        titles = sorted({(*words[:size], STOP) for words in longest for size in range(LIMIT + 2)})
        ids = np.repeat(self.claims[claim].ids[None], len(titles), axis=0)
        totals = np.cumsum(self.model(ids, pad([np.array(title) for title in titles])), axis=1)
        table = {(): 0.0}
        for title, row in zip(titles, totals, strict=True):
            table |= {title[: size + 1]: float(row[size]) for size in range(len(title))}
        return table

    def rouge_l(self, claim, tokens):
        return rouge_l(list(PAIRS.values())[claim], self.text(claim, tokens)) / 100

    def text(self, claim, tokens):
        """A reward counts every token as a word, even a mark."""
        words = self.claims[claim].title_words([token for token in tokens if token != STOP])
        return " ".join(words).replace(END_OF_PART, "mark")

    def assert_resumes_exactly(self, folder):
        checkpoint = Checkpoint(folder / "checkpoint.h5", {}, self.objective.variables)
        checkpoint.save()
        began, runs = self.model.get_weights(), []
        for _ in range(2):
            checkpoint.restore()
            self.learn(3)
            runs.append(self.model.get_weights())
        assert all(map(np.array_equal, *runs))
        assert not all(map(np.array_equal, began, runs[0]))


def with_length_rule(logprob, title):
    return logprob / ((5 + len(title)) / 6) ** ALPHA
