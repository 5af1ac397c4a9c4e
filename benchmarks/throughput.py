"""Claims a second with a beam of 5, beside google/flan-t5-small in CTranslate2.

    pip install ctranslate2 transformers torch 'tokenizers<1'
    ct2-transformers-converter --model google/flan-t5-small --quantization int8 \
        --copy_files tokenizer.json --output_dir FLAN
    python -m benchmarks.throughput PAIRS FLAN

Both read the same opening of a claim, in batches of 32 sorted by length, and give five titles.
"""

import sys

import ctranslate2
from tokenizers import Tokenizer

import titlegen
from benchmarks.common import table, timed

FLAN_CLAIMS = 64


def flan_rate(folder, claims, threads):
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    translator = ctranslate2.Translator(
        folder, compute_type="int8", inter_threads=threads, intra_threads=1
    )

    def title(claims):
        prompts = (f"Write a title for this patent claim: {claim}" for claim in claims)
        pieces = [tokenizer.encode(prompt).tokens for prompt in prompts]
        translator.translate_batch(
            pieces, beam_size=5, num_hypotheses=5, max_decoding_length=32, max_batch_size=32
        )

    title(claims[:1])
    return len(claims) / timed(title, claims)[0]


def row(claims, folder, threads):
    model = titlegen.load(threads=threads)
    model.predict(claims[0])
    ours = len(claims) / timed(model.predict, claims)[0]
    read = [" ".join(model.codec.encode(claim).words[:128]) for claim in claims]
    spread = read[:: len(read) // (FLAN_CLAIMS * threads)][: FLAN_CLAIMS * threads]
    theirs = flan_rate(folder, spread, threads)
    return threads, f"{theirs:.1f}", f"{ours:.0f}", f"{ours / theirs:.1f}×"


if __name__ == "__main__":
    claims = [pair.claim for pair in titlegen.read_records(sys.argv[1])]
    rows = (row(claims, sys.argv[2], threads) for threads in (1, 2))
    table(["threads", "flan-t5-small", "`copy`", "ratio"], rows)
