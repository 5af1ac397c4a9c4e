import numpy as np
import pytest

from tests.conftest import ARCHITECTURES
from tests.training.objectives.toy import LIMIT, PAIRS, Toy
from titlegen.data.vocabulary import PAD, START, STOP
from titlegen.training.objectives.network import next_token_probabilities

SAMPLES = 32


class Enumeration:
    """The exact values of one claim's prefixes, under the network's own probabilities."""

    def __init__(self, toy, claim):
        self.toy, self.claim, self.table = toy, claim, toy.logprobs(claim)

    def final_reward(self, prefix=()):
        if STOP in prefix or len(prefix) == LIMIT:
            return self.toy.rouge_l(self.claim, prefix)
        children = [(*prefix, word) for word in self.toy.words(self.claim) + [STOP] * bool(prefix)]
        weights = np.exp([self.table[child] for child in children])
        return np.average(list(map(self.final_reward, children)), weights=weights)

    def q(self, prefix, word):
        return self.final_reward((*prefix, word)) - self.toy.rouge_l(self.claim, prefix)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_critic_converges_to_enumerated_values_and_then_reward_rises(architecture, tmp_path):
    toy = Toy("actor-critic", architecture, 0.1, samples=SAMPLES, temperature=1.0, critic_steps=60)
    exact = [Enumeration(toy, claim) for claim in range(len(PAIRS))]
    before, weights = np.mean([each.final_reward() for each in exact]), toy.model.get_weights()
    toy.learn(60)
    assert all(map(np.array_equal, weights, toy.model.get_weights()))

    episodes = toy.objective.sample(toy.batch, np.random.default_rng(0))
    choices = episodes.choices
    expected = np.zeros(choices.tokens.shape)
    for row, (title, size) in enumerate(episodes.cells):
        prefix, claim = episodes.titles[title, :size].tolist(), exact[title // SAMPLES]
        expected[row] = [claim.q(prefix, w) if w != PAD else 0 for w in choices.tokens[row]]

    def error(values):
        return np.sqrt(np.average((values - expected) ** 2, weights=choices.policy))

    assert error(choices.rewards) > 0.1
    assert error(toy.objective.criticise(episodes)) < 0.02

    toy.assert_resumes_exactly(tmp_path)
    toy.learn(30)
    after = np.mean([Enumeration(toy, claim).final_reward() for claim in range(len(PAIRS))])
    assert before < 0.5
    # With its one more word to try, `copy-application` settles for good at a local optimum.
    assert after > (0.8 if architecture == "copy-application" else 0.85)


def test_words_that_are_written_or_copied_have_the_probabilities_of_decoding():
    toy = Toy("actor-critic", "copy")
    state = toy.model.encode(toy.batch.ids[:1])
    outputs = toy.model.decode(np.array([[START]], np.int32), state)
    found = next_token_probabilities(toy.model, outputs, state).numpy()[0, 0]
    table, words = toy.logprobs(0), [*toy.words(0), STOP]
    assert max(words) >= toy.model.codec.writable
    assert found[words] == pytest.approx(np.exp([table[word,] for word in words]), rel=1e-4)
