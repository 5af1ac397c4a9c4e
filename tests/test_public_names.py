"""Releases keep these names. A new one goes here and in the manual, and none is removed."""

import re
from dataclasses import fields
from importlib import import_module
from inspect import Parameter, signature
from pkgutil import resolve_name

import pytest

from tests.conftest import ROOT

MANUAL = (ROOT / "docs/python.md").read_text("utf-8")
MODULES = {
    "titlegen": "load Titler Prediction Title read_records ReadOptions explain compare "
    "compare_beams evaluate TitlegenError InputError OptionError BundleError",
    "titlegen.search": "START STOP BeamSearchMixin SearchOptions Hypothesis Ranking",
    "titlegen.models": "load TitleModel LudwigModel CholletBrownleeModel CopyModel NetworkSettings",
    "titlegen.training": "train",
}
FIELDS = {
    "titlegen:Prediction": "id titles claim_number warnings is_cut error claim is_calibrated "
    "read confidence",
    "titlegen:Title": "title score logprob finished breakdown proved notes",
    "titlegen:ReadOptions": "claim claim_column title_column id_column abstract_column keep_rows",
    "titlegen.models:NetworkSettings": "embedding_size units dropout",
}
CALLS = {
    "titlegen:load": ("name_or_dir", "threads"),
    "titlegen:Titler.predict": ("self claims k", ""),
    "titlegen:Titler.stream": ("self claims", "preset case office span_categories"),
    "titlegen:Titler.title_table": ("self frame", ""),
    "titlegen:evaluate": ("model pairs", ""),
    "titlegen:Titler.score": ("self claim title", "office"),
    "titlegen:Titler.encode": ("self claims", ""),
    "titlegen:read_records": ("source options", ""),
    "titlegen:explain": ("model claim", "panels rank"),
    "titlegen:compare": ("systems pairs", ""),
    "titlegen:compare_beams": ("model pairs sizes", ""),
    "titlegen.models:load": ("name_or_dir", ""),
    "titlegen.training:train": (
        "config data out",
        "valid start objective epochs seed parts glove reading resume overwrite",
    ),
}
"""The arguments that go by position, then those that go by keyword only."""


def undocumented(names):
    code = " ".join(re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", MANUAL)))
    return set(names) - {"self", *re.findall(r"\w+", code)}


@pytest.mark.parametrize("name", MODULES)
def test_a_module_offers_the_listed_names(name):
    module, names = import_module(name), MODULES[name].split()
    assert sorted(module.__all__) == sorted(names)
    assert all(hasattr(module, name) for name in names)
    assert not undocumented(names)


@pytest.mark.parametrize("name", FIELDS)
def test_fields_keep_their_order(name):
    names = [field.name for field in fields(resolve_name(name))]
    assert names == FIELDS[name].split()
    assert not undocumented(names)


@pytest.mark.parametrize("name", CALLS)
def test_a_function_keeps_its_arguments(name):
    parameters = signature(resolve_name(name)).parameters.values()
    positional = [p.name for p in parameters if p.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    keywords = {p.name for p in parameters if p.kind == Parameter.KEYWORD_ONLY}
    assert (positional, keywords) == (CALLS[name][0].split(), set(CALLS[name][1].split()))
    assert not undocumented([*positional, *keywords])


def test_the_manuals_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    scope = {}
    for example in re.findall(r"(?s)```python\n(.*?)```", MANUAL):
        exec(example, scope)
    assert scope["model"].predict(scope["claim"], k=1)[0].title in scope["table"].proposed.tolist()
