from dataclasses import replace

import pytest

from tests.conftest import RELEASED, ROOT
from titlegen.errors import InputError
from titlegen.runtime.bundle import Bundle
from titlegen.training.config import FINE_TUNING, continued, read_config


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_name_gives_its_config(name):
    assert read_config(name) == read_config(ROOT / f"configs/{name}.toml")


@pytest.mark.parametrize("name", ["ludwig", "chollet"])
def test_the_classic_sizes(name):
    text, network = read_config(name).text, read_config(name).network
    assert (text.claim_words, text.title_words, text.vocabulary_words) == (300, 22, 2500)
    assert (network.units, network.embedding_size) == (128, 100)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[network]\nunit = 3", "'network.unit'; did you mean 'units'"),
        ("[netwrok]", "did you mean 'network'"),
        ("[network]\nunits = 'many'", "network.units must be a whole number"),
        ("[network]\nunits = true", "network.units must be a whole number"),
        ("[network]\nunits = 0", "network.units must be a whole number from 1 to 4096, not 0"),
        ("[training]\nlearning_rate = nan", "learning_rate must be"),
        ("[mix.sources]\n'a.b' = 2", "a.b must be a number from 0 to 1"),
        ("network = 3", "network must be a table"),
        ("parts = 'lm'", "parts must be a list"),
        ("[decoding]\nbeam_sise = 3", "decoding: .*did you mean beam_size"),
        ("[presets.best]\nsearch = 'magic'", "presets.best: --search"),
        ("[presets.best]\ntemperature = 0.5", "presets.best: --temperature doesn't apply"),
        ("[network", "line 2|end of document"),
    ],
)
def test_a_fault_is_named_with_its_file(tmp_path, text, cause):
    path = tmp_path / "mine.toml"
    path.write_text(f"architecture = 'copy'\n{text}")
    with pytest.raises(InputError, match=rf"mine\.toml: .*({cause})"):
        read_config(path)


@pytest.mark.parametrize(("text", "cause"), [("", "missing"), ("architecture = 'x'", "one of")])
def test_the_architecture_must_be_known(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"architecture.*{cause}"):
        read_config(tmp_path / "mine.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_changes_nothing(tmp_path, encoding):
    text = "# Café’s settings\r\narchitecture = 'copy'\r\n[network]\r\nunits = 7\r\n"
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    assert read_config(tmp_path / "mine.toml").network.units == 7


def test_a_config_for_going_on_needs_only_what_it_changes(tmp_path):
    (tmp_path / "mine.toml").write_text("[training]\nepochs = 9")
    config = continued(Bundle.open("ludwig"), tmp_path / "mine.toml")
    assert (config.architecture, config.training) == ("ludwig", replace(FINE_TUNING, epochs=9))


def test_a_default_for_another_search_does_not_stop_a_bundle_going_on():
    bundle = Bundle.open("copy")
    edited = replace(bundle, manifest=replace(bundle.manifest, decoding={"temperature": 0.5}))
    assert continued(edited, None).decoding == {"temperature": 0.5}
