import pytest

import titlegen


@pytest.mark.parametrize(
    "options",
    [
        {"beam_size": 10_000},
        {"beam_size": 3000, "require": ["solar lamp"]},
        {"search": "particle", "particles": 100_000},
    ],
)
def test_too_wide_a_search_is_refused_before_the_model_runs(options, monkeypatch):
    model = titlegen.load("ludwig")
    monkeypatch.delattr(model, "infenc")
    with pytest.raises(titlegen.OptionError, match="memory bound is 7,987"):
        model.predict("A solar lamp comprising a panel.", **options)
