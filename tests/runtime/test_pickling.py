import multiprocessing
import pickle
import shutil

import pytest

import titlegen
from tests.conftest import ROOT
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.exported import ExportedNetwork

CLAIMS = ["A solar lamp comprising a panel and a battery.", "A pump comprising a rotor."]


def test_a_titler_pickles_small_and_loads_once_a_process():
    model = titlegen.load("ludwig")
    pickled = pickle.dumps(model)
    assert len(pickled) < 300 and str(ROOT).encode() not in pickled
    one, other = pickle.loads(pickled), pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert one.predict(CLAIMS) == model.predict(CLAIMS)
    assert one.infdec is other.infdec


def test_a_pool_of_processes_gives_the_same_titles(monkeypatch, tmp_path):
    shutil.copytree(ROOT / "models/ludwig", tmp_path / "own")
    monkeypatch.chdir(tmp_path)
    model = titlegen.load("own")
    monkeypatch.chdir(ROOT)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(model.predict, CLAIMS) == list(map(model.predict, CLAIMS))


def test_a_replaced_bundle_is_refused_when_used_and_not_when_unpickled(tmp_path):
    folder = shutil.copytree(ROOT / "models/ludwig", tmp_path / "own")
    pickled = pickle.dumps(titlegen.load(folder))
    shutil.copytree(ROOT / "models/chollet", folder, dirs_exist_ok=True)
    model = pickle.loads(pickled)
    with pytest.raises(titlegen.BundleError, match="not the one that was pickled"):
        model.predict(CLAIMS)


def test_a_titler_without_a_bundle_says_why_it_cannot_be_pickled():
    with pytest.raises(titlegen.BundleError, match=r"titlegen\.load"):
        pickle.dumps(titlegen.Titler(ExportedNetwork(Bundle.open("ludwig"))))
