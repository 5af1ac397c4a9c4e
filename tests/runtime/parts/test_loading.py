import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import titlegen
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.bundle_writing import write_bundle

USES = {
    "lengths": {"length_norm": "predicted"},
    "lm": {"rerank": "lm"},
    "reverse": {"rerank": "reverse"},
    "shortlist": {"shortlist": 20},
    "future_cost": {"future_cost": 1.0},
}
CLAIM = "A solar lamp comprising a panel and a battery."


@pytest.mark.parametrize("part", USES)
def test_a_claim_gets_the_same_titles_alone_and_in_a_batch(real_model, sample, part):
    claims = [pair["claim"] for pair in sample[100:103]] + [CLAIM]
    for claim, batched in zip(claims, real_model.predict(claims, **USES[part]), strict=True):
        alone = real_model.predict(claim, **USES[part])
        assert list(map(str, alone)) == list(map(str, batched)) != []
        assert [t.score for t in alone] == pytest.approx([t.score for t in batched], abs=1e-3)


@pytest.mark.parametrize("part", USES)
def test_a_missing_part_says_how_to_build_it(bundles, tmp_path, part):
    bundle = Bundle.open(bundles["copy"])
    files = bundle.files()
    del files[f"{part}.npz"]
    model = titlegen.load(write_bundle(tmp_path / "bare", bundle.manifest, files).folder)
    with pytest.raises(titlegen.OptionError, match=f"^--.*--epochs 0 --parts {part} .*$"):
        model.predict(CLAIM, **USES[part])


def test_a_misspelt_reranker_lists_the_right_ones(bundles):
    with pytest.raises(titlegen.BundleError, match=r"mbr, lm, reverse or a bundle.*'revrse'"):
        titlegen.load(bundles["copy"]).predict(CLAIM, rerank="revrse")


def test_threads_share_one_copy_of_a_part(bundles):
    with ThreadPoolExecutor(8) as threads:
        loaded = list(threads.map(titlegen.load(bundles["copy"]).part, ["shortlist"] * 8))
    assert all(part is loaded[0] for part in loaded)


def test_only_the_parts_in_use_are_imported(bundles):
    program = f"""
import sys, titlegen
model = titlegen.load(sys.argv[1])
for options in {{}}, {{"rerank": "lm"}}:
    model.predict({CLAIM!r}, **options)
    print(sorted(name.split(".")[-1] for name in sys.modules if "runtime.parts." in name))
"""
    output = subprocess.check_output([sys.executable, "-c", program, bundles["copy"]], text=True)
    assert output.splitlines() == ["['storage']", "['lm', 'storage']"]
