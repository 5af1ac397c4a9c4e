from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chisquare

from tests.search.fakes import HashModel, TableModel, plain
from tests.search.reference import draw_chances
from titlegen.search.methods import particle, sample, stochastic_beam
from titlegen.search.space import Space


def assert_frequencies(counts, chances):
    assert counts.keys() <= chances.keys()
    expected = np.array(list(chances.values())) * sum(counts.values())
    observed = np.array([counts.get(outcome, 0) for outcome in chances])
    rare = expected < 5
    if rare.any():
        observed, expected = (np.append(a[~rare], a[rare].sum()) for a in (observed, expected))
    assert chisquare(observed, expected).pvalue > 0.001


def draws(method, model, **options):
    space = Space(model, model.claims(1), plain(**options))
    method.search(space)
    return space.finished.draws[0]


def claims_with_own_draws(model, count):
    """Their ids, which seed the draws, differ only in a channel that the model doesn't read."""
    claim = model.claim()
    last = np.arange(claim.ids.shape[1]) == claim.ids.shape[1] - 1
    return [replace(claim, ids=np.where(last, n, claim.ids)) for n in range(count)]


def nucleus(chances):
    return chances[: 1 + np.flatnonzero(np.cumsum(chances) >= 0.7)[0]]


RESHAPED = [
    ({}, lambda chances: chances),
    ({"temperature": 0.5}, lambda chances: chances**2),
    ({"temperature": 2}, np.sqrt),
    ({"top_k": 2}, lambda chances: chances[:2]),
    ({"top_p": 0.7}, nucleus),
    (
        {"temperature": 2, "top_k": 3, "top_p": 0.7},
        lambda c: nucleus(c[:3] ** 0.5 / sum(c[:3] ** 0.5)),
    ),
]


@pytest.mark.parametrize(("options", "reshape"), RESHAPED, ids=[str(o) for o, _ in RESHAPED])
def test_samples_have_the_models_frequencies(options, reshape):
    model = HashModel(limit=3, sharpness=0.7)
    counts = draws(sample, model, search="sample", beam_size=10_000, k=1, **options)
    assert sum(counts.values()) == 10_000
    assert_frequencies(counts, draw_chances(model, model.claim(), reshape))


def test_samples_from_a_large_vocabulary_have_the_models_frequencies():
    model = HashModel(" ".join(f"w{n}x" for n in range(150)), limit=1, sharpness=1)
    counts = draws(sample, model, search="sample", beam_size=10_000, k=1)
    assert_frequencies(counts, draw_chances(model, model.claim()))


@pytest.mark.parametrize("search", ["sample", "stochastic-beam"])
def test_one_title_asked_for_is_one_fair_draw(search):
    model = HashModel("gear pump", limit=2)
    lists = model.search(claims_with_own_draws(model, 600), plain(search=search, k=1))
    counts = Counter(found[0].tokens for found in lists)
    assert_frequencies(counts, draw_chances(model, model.claim()))


def test_sampling_draws_again_to_fill_the_list():
    model = TableModel({"": {"gear": 0.4, "pump": 0.3, "valve": 0.3}})
    assert all(len(model.texts(search="sample", k=3, seed=seed)) == 3 for seed in range(10))


@pytest.mark.parametrize("temperature", [1, 2])
def test_stochastic_beam_draws_ordered_pairs_without_replacement(temperature):
    model = HashModel("gear pump", limit=3, sharpness=0.8, stop=0.5)
    single = draw_chances(model, model.claim(), lambda chances: chances ** (1 / temperature))
    pairs = {(a, b): single[a] * single[b] / (1 - single[a]) for a, b in permutations(single, 2)}
    options = {"search": "stochastic-beam", "k": 2, "temperature": temperature}
    stochastic_beam.search(
        space := Space(model, claims_with_own_draws(model, 1500), plain(**options))
    )
    counts = Counter(map(tuple, space.finished.draws))
    assert_frequencies(counts, pairs)


def test_stochastic_beam_never_repeats_even_when_the_model_is_sure():
    model = HashModel(sharpness=12)
    counts = draws(stochastic_beam, model, search="stochastic-beam", k=40)
    assert list(counts.values()) == [1] * 40


@pytest.mark.parametrize("search", ["sample", "stochastic-beam"])
def test_the_seed_decides_the_titles(search):
    model = HashModel(limit=6)
    first, again, *others = (
        model.search(model.claims(), plain(search=search, seed=seed))
        for seed in (1, 1, 2, -1, 2**70)
    )
    assert first == again and first not in others


@pytest.mark.parametrize("search", ["sample", "stochastic-beam"])
@pytest.mark.parametrize("cold", [{"temperature": 1e-320}, {"top_k": 1}, {"top_p": 1e-9}], ids=str)
def test_the_coldest_draw_is_greedy(search, cold):
    model = HashModel(limit=6)
    greedy = model.search(model.claims(), plain(search="greedy"))
    assert model.search(model.claims(), plain(search=search, k=1, **cold)) == greedy


@pytest.mark.parametrize("particles", [1, 2, 7, 100, 5000])
@pytest.mark.parametrize("salt", range(3))
def test_particles_are_conserved(particles, salt):
    model = HashModel(limit=5, copies=True, salt=salt)
    counts = draws(particle, model, search="particle", particles=particles)
    assert sum(counts.values()) == particles and min(counts.values()) >= 1


def test_particles_split_by_probability_and_a_path_under_one_is_dropped():
    model = TableModel(
        {"": {"gear": 0.6, "pump": 0.32, "rare": 0.08}, "gear": {"x": 0.7, ".": 0.3}}
    )
    counts = draws(particle, model, search="particle", particles=10)
    named = {" ".join(map(model.claim().word, tokens)): n for tokens, n in counts.items()}
    assert named == {"gear x": 5, "gear": 2, "pump": 3}


def test_particles_are_narrow_when_sure_and_wide_when_not():
    sure, unsure = HashModel(sharpness=200), HashModel(sharpness=0.1)
    for model in (sure, unsure):
        model.search(model.claims(1), plain(search="particle", particles=30))
    assert max(sure.calls) == 1 and max(unsure.calls) >= 9
