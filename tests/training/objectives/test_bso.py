from dataclasses import replace

import numpy as np
import pytest

from tests.conftest import ARCHITECTURES
from tests.training.objectives.toy import LIMIT, Toy, with_length_rule
from titlegen.data.vocabulary import STOP
from titlegen.evaluation.metrics import rouge_l

WIDTH, MARGIN = 2, 0.5


def plain_violations(toy, claim, table, margin):
    """(rival, loss), a prefix at a time."""
    truth = tuple(np.trim_zeros(toy.batch.titles[claim]).tolist())
    beam, endings, restart, credit = [()], [], 0, 0.0

    def loss(rival, true, lead):
        true_words, rival_words = (toy.text(claim, t[restart:]) for t in (true, rival))
        return rival, (1 - rouge_l(true_words, rival_words) / 100) * (margin - lead)

    for size in range(1, LIMIT + 2):
        true = truth[:size]
        children = [(*p, word) for p in beam for word in toy.words(claim)]
        wrong = sorted(set(children) - {true}, key=table.get, reverse=True)[:WIDTH]
        endings += [(*p, STOP) for p in beam if p and table[*p, STOP] >= table[wrong[-1]]]
        beam = wrong + [true] * (size < len(truth))
        if size < len(truth) and (lead := table[true] - table[wrong[-1]]) < margin:
            yield loss(wrong[-1], true, lead)
            credit += max(table[wrong[0]] - table[true], 0)
            beam, endings, restart = [true], [], size
    scores = {title: with_length_rule(table[title] + credit, title) for title in [*endings, truth]}
    true_score = scores.pop(truth)
    if scores and (lead := true_score - max(scores.values())) < margin:
        yield loss(max(scores, key=scores.get), truth, lead)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_violations_and_their_loss_are_those_of_a_plain_beam(architecture):
    toy = Toy("bso", architecture, beam_size=WIDTH)
    bias = toy.model.word_bias if toy.model.copies else toy.model.next_word.bias
    bias.assign_add(2 * np.eye(bias.shape[0])[STOP])  # So that endings earn places too.
    objective, batch, kinds = toy.objective, toy.batch, set()
    tables, state = [toy.logprobs(claim) for claim in range(4)], toy.model.encode(batch.ids)
    for margin in MARGIN, 5.0:
        objective.settings = replace(objective.settings, margin=margin)
        found = objective.violations(batch)
        expected = [
            (claim, *each)
            for claim, table in enumerate(tables)
            for each in plain_violations(toy, claim, table, margin)
        ]
        assert sorted((each.owner, tuple(each.rival)) for each in found) == sorted(
            (claim, rival) for claim, rival, _ in expected
        )
        loss = objective.search_loss(state, batch.titles, objective.explore(batch))
        assert float(loss) == pytest.approx(sum(each[-1] for each in expected), rel=1e-4)
        kinds |= {each.rival[-1] == STOP for each in found if each.restart}
    assert kinds == {True, False}


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_violations_fall_in_training(architecture, tmp_path):
    toy = Toy("bso", architecture, dropout=0.1, beam_size=WIDTH, margin=MARGIN)
    assert len(toy.objective.violations(toy.batch)) > 4
    toy.assert_resumes_exactly(tmp_path)
    for _ in range(12):
        if toy.objective.violations(toy.batch):
            toy.learn(5)
    assert toy.objective.violations(toy.batch) == []
    assert np.isfinite(toy.objective.learn(toy.batch, 0.02))
