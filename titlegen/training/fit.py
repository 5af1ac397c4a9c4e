"""From a corpus to a trained network: builds it, picks its objective and runs the loop."""

import logging
import zlib
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import keras

from titlegen.data.encoding import Codec
from titlegen.models import TitleModel
from titlegen.models.architectures import ARCHITECTURES, PRETRAINED
from titlegen.models.loading import load_network
from titlegen.models.t5 import T5Model
from titlegen.runtime.bundle import ADAPTER, WEIGHTS, Bundle
from titlegen.runtime.manifest import Manifest
from titlegen.runtime.pretrained.base import Base
from titlegen.runtime.titler import Titler
from titlegen.training.checkpoint import Checkpoint
from titlegen.training.cluster import Cluster
from titlegen.training.config import Config
from titlegen.training.corpus import Corpus, outline
from titlegen.training.embeddings import start_from_glove
from titlegen.training.export_t5 import title_pieces
from titlegen.training.loop import Loop
from titlegen.training.mirrored import MirroredLikelihood
from titlegen.training.objectives import Objective, objective_named
from titlegen.training.output import checkpoint_of
from titlegen.training.release import network_files, new_manifest, validate
from titlegen.training.reports import plot_losses, show_examples
from titlegen.training.settings import File

log = logging.getLogger(__name__)


def fit(
    config: Config,
    corpus: Corpus,
    start: Bundle | None,
    glove: File | None,
    out: Path,
    resume: bool,
    cluster: Cluster,
) -> tuple[Manifest, dict[str, bytes]]:
    """The trained network's manifest and, for the chief, its files."""
    settings, data = config.training, corpus.describe()
    run = _fixed_settings(config) | {
        "the data": data["fingerprint"],
        "--glove": bool(glove),
        "--from": start.checksums.get(ADAPTER, start.checksums.get(WEIGHTS)) if start else None,
    }
    length = {"epochs": settings.epochs, "patience": settings.patience, "--resume": resume}
    cluster.require_same(run | length)
    keras.utils.set_random_seed(settings.seed)
    with cluster.strategy.scope():
        model = _trained_network(config, start)
    codec, train_examples, valid_examples = corpus.prepare(
        config, model.codec if model is not None else None
    )
    if model is None:
        with cluster.strategy.scope():
            model = _new_network(config, codec)
    if glove:
        start_from_glove(model, Path(glove), settings.freeze_glove)

    objective: Objective
    if cluster.is_distributed:
        weights = [zlib.crc32(variable.numpy()) for variable in model.weights]
        examples = zlib.crc32(outline(train_examples).tobytes())
        cluster.require_same({"the starting weights": weights, "the data": examples})
        log.info("Each batch is split over %d devices.", cluster.strategy.num_replicas_in_sync)
        objective = MirroredLikelihood(model, settings, cluster)
    else:
        objective = objective_named(config.objective).for_run(model, config)
    checkpoint = Checkpoint(checkpoint_of(out), run, objective.variables, cluster)
    if resume:
        checkpoint.restore()
    after_epoch = partial(show_examples, model, corpus.valid if cluster.is_chief else [])
    rouge_l = None if objective.keeps_calibration else partial(_rouge_l, model, start, corpus)
    loop = Loop(objective, settings, checkpoint, after_epoch, rouge_l)
    kept = loop.run(train_examples, valid_examples)

    progress = checkpoint.progress
    metrics = {"epoch": kept, "loss": round(progress.valid_losses[kept - 1], 4)}
    manifest = replace(new_manifest(model, config), data=data, metrics=metrics)
    if not objective.keeps_calibration:
        manifest = replace(manifest, config=manifest.config | {"scores": "margin"})
    if not cluster.is_chief:
        return manifest, {}
    if cluster.is_distributed:  # Mirrored variables can't be exported.
        mirrored, model = model, _trained_network(config, start) or _new_network(config, codec)
        model.set_weights(mirrored.get_weights())
    is_narrow = config.architecture == PRETRAINED and config.pretrained.narrow_output
    pieces = title_pieces(train_examples, start) if is_narrow else []
    return manifest, network_files(model, pieces) | {"loss.png": plot_losses(progress, kept)}


def _rouge_l(model: TitleModel, start: Bundle | None, corpus: Corpus) -> float:
    """Of the network as it stands, decoded as its bundle will be."""
    return validate(Titler(model, start), corpus.valid).rouge_l


def _trained_network(config: Config, start: Bundle | None) -> TitleModel | None:
    """The network to go on from, unless training starts from nothing."""
    if config.architecture != PRETRAINED:
        return load_network(start) if start else None
    settings = config.pretrained
    base = Base.fetch(settings.base)
    codec = base.codec(settings.claim_pieces, config.text.title_words, settings.reads_applications)
    if start:
        model = load_network(start)
        model.codec = codec
        return model
    precision = "bfloat16" if settings.bfloat16 else "float32"
    return T5Model.pretrained(codec, base, settings.lora_rank, precision)


def _new_network(config: Config, codec: Codec) -> TitleModel:
    return ARCHITECTURES[config.architecture](codec, config.network)


def _fixed_settings(config: Config) -> dict[str, Any]:
    """What can't change when a run is resumed. When it ends and what it keeps can."""
    own = {f"objective_settings.{key}": value for key, value in config.objective_settings.items()}
    return {"architecture": config.architecture, "objective": config.objective, **own} | {
        f"{table}.{key}": value
        for table in ("text", "network", "pretrained", "training", "mix")
        for key, value in asdict(getattr(config, table)).items()
        if key not in ("epochs", "patience", "keep_last")
    }
