"""`t5` beside the same weights in CTranslate2.

    pip install ctranslate2 transformers torch
    python -m benchmarks.t5_speed PAIRS [CLAIMS]

Both read the same pieces, sorted by length, and give five titles. titlegen has its defaults.
CTranslate2 takes batches of 32, needs a beam of 5 for five titles, and ranks by cost over length,
which is its nearest to our length rule.
"""

import sys
import tempfile

import ctranslate2
import numpy as np
import torch
import transformers
from safetensors.torch import load_file

import titlegen
from benchmarks.common import table, texts, timed
from titlegen.data.application import Application
from titlegen.data.pieces import t5_order
from titlegen.data.vocabulary import STOP
from titlegen.evaluation.metrics import measure
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.pretrained.base import WEIGHTS, Base
from titlegen.runtime.pretrained.merging import base_name, read_adapter

BATCH, BEAM = 32, 5


def save_merged(folder):
    """The released model, in the makers' format."""
    bundle = Bundle.open("t5")
    base, adapter = Base.fetch(base_name(bundle)), read_adapter(bundle)
    weights = load_file(base.folder / WEIGHTS)
    for name, learned in adapter.items():
        if name.endswith(".down"):
            change = learned @ adapter[name.replace(".down", ".up")]
            weights[name.replace(".down", ".weight")] += torch.tensor(change.T)
        elif not name.endswith(".up"):
            weights[f"{name}.weight"] = torch.tensor(learned)
    network = transformers.T5ForConditionalGeneration.from_pretrained(base.folder)
    network.load_state_dict(weights, strict=False)
    network.save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(base.folder).save_pretrained(folder)


def with_ctranslate2(translator, pieces, inputs, limit):
    results = translator.translate_batch(
        [pieces.convert_ids_to_tokens(ids) for ids in inputs],
        beam_size=BEAM,
        num_hypotheses=BEAM,
        max_decoding_length=limit,
        max_batch_size=BATCH,
    )
    return [list(map(pieces.convert_tokens_to_ids, result.hypotheses)) for result in results]


def rows(pairs, threads, folder):
    model = titlegen.load("t5", threads=threads)
    order, limit = t5_order(model.codec.token_count), model.codec.longest_title
    encoded, tokens = [model.codec.read(Application.of(pair)) for pair in pairs], np.argsort(order)
    inputs = [order[claim.ids[:, 0]].tolist() for claim in encoded]
    single, int8 = (
        ctranslate2.Translator(
            f"{folder}/converted", compute_type=kind, inter_threads=threads, intra_threads=1
        )
        for kind in ("float32", "int8")
    )
    pieces = transformers.AutoTokenizer.from_pretrained(folder)

    def spelt(outputs):
        return [
            [" ".join(claim.title_words([t for t in tokens[ids] if t > STOP])) for ids in found]
            for claim, found in zip(encoded, outputs, strict=True)
        ]

    runners = {
        "titlegen": lambda n: texts(model.predict(pairs[:n])),
        "CTranslate2": lambda n: with_ctranslate2(single, pieces, inputs[:n], limit),
        "CTranslate2, int8": lambda n: with_ctranslate2(int8, pieces, inputs[:n], limit),
    }
    for name, title in runners.items():
        title(1)
        seconds, titles = timed(title, len(pairs))
        if name == "titlegen":
            ours = seconds
        quality = measure([p.title for p in pairs], titles if name == "titlegen" else spelt(titles))
        rate = len(pairs) / seconds
        yield threads, name, f"{rate:.1f}", f"{seconds / ours:.2f}×", f"{quality.rouge_l:.1f}"


if __name__ == "__main__":
    pairs = list(titlegen.read_records(sys.argv[1]))
    count = int(sys.argv[2]) if sys.argv[2:] else 256
    pairs = pairs[:: len(pairs) // count][:count]
    with tempfile.TemporaryDirectory() as folder:
        save_merged(folder)
        ctranslate2.converters.TransformersConverter(folder).convert(f"{folder}/converted")
        header = ["threads", "decoder", "claims a second", "titlegen's speed over it", "ROUGE-L"]
        table(header, (row for n in (1, 2) for row in rows(pairs, n, folder)))
