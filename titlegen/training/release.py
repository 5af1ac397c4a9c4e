"""From a trained network to a whole bundle: weights, graphs, learned parts and measurements."""

import logging
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from titlegen.data.record import Record
from titlegen.evaluation.metrics import Quality, measure
from titlegen.models import TitleModel
from titlegen.models.t5 import T5Model
from titlegen.models.weights import dump_weights, round_to_half_precision
from titlegen.runtime.bundle import MERGED, SPLITTER, VOCABULARY, WEIGHTS, Bundle
from titlegen.runtime.bundle_writing import describe_codec, write_bundle
from titlegen.runtime.manifest import Manifest
from titlegen.runtime.titler import Titler, load
from titlegen.training.config import Config
from titlegen.training.corpus import Corpus
from titlegen.training.export import export_graphs
from titlegen.training.export_t5 import adapter_files
from titlegen.training.parts import build_parts

log = logging.getLogger(__name__)

MOST_MEASURED = 2000


def network_files(model: TitleModel, pieces: Sequence[int] = ()) -> dict[str, bytes]:
    log.info("Exporting the graphs.")
    if isinstance(model, T5Model):
        return adapter_files(model, pieces)
    round_to_half_precision(model)
    _, vocabulary = describe_codec(model.codec)
    return {VOCABULARY: vocabulary, WEIGHTS: dump_weights(model), **export_graphs(model)}


def new_manifest(model: TitleModel, config: Config) -> Manifest:
    tables = asdict(config)
    decoding, presets = tables.pop("decoding"), tables.pop("presets")
    if isinstance(model, T5Model):
        tables["pretrained"]["base"] = model.base_name
    del tables["network" if isinstance(model, T5Model) else "pretrained"]
    return Manifest(config.architecture, describe_codec(model.codec)[0], tables, decoding, presets)


def release(
    manifest: Manifest, files: Mapping[str, bytes], parts: Sequence[str], corpus: Corpus, out: Path
) -> Bundle:
    """Parts and measurements need a working bundle, so `out` gets the last of three drafts."""
    # Training from a merged bundle brings the old weights along.
    files = {name: content for name, content in files.items() if name not in (MERGED, SPLITTER)}
    with tempfile.TemporaryDirectory() as scratch:
        draft = write_bundle(Path(scratch, "draft"), manifest, files).folder
        files = {**files, **build_parts(parts, load(draft), corpus)}
        quality = validate(load(write_bundle(draft, manifest, files).folder), corpus.valid)
    log.info("Validation: %s.", describe(quality))
    figures = {name: round(figure, 2) for name, figure in asdict(quality).items()}
    return write_bundle(out, replace(manifest, metrics=manifest.metrics | figures), files)


def validate(model: Titler, pairs: Sequence[Record]) -> Quality:
    pairs = pairs[:MOST_MEASURED]
    proposals = [list(map(str, prediction)) for prediction in model.stream(pairs, k=5)]
    return measure([pair.title or "" for pair in pairs], proposals)


def describe(quality: Quality) -> str:
    return f"ROUGE-L {quality.rouge_l:.1f}, best of 5 {quality.best_of_k:.1f}"
