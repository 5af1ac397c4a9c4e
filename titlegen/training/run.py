"""One training run, from files of pairs to a bundle."""

import logging
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from titlegen.data.application import Application
from titlegen.data.encoding import Codec
from titlegen.data.readers import ReadOptions
from titlegen.data.record import Record
from titlegen.data.words import fold, title_words
from titlegen.errors import OptionError
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.parts.storage import file_name
from titlegen.runtime.titler import load
from titlegen.training.cluster import Cluster, find_cluster, place_in_cluster
from titlegen.training.config import Config
from titlegen.training.corpus import Corpus
from titlegen.training.fit import fit
from titlegen.training.output import reserve
from titlegen.training.release import describe, release, validate
from titlegen.training.settings import File, settle

log = logging.getLogger(__name__)

_FITTED_TO_THE_NETWORK = ("lm", "reverse", "future_cost", "chooser")
_MOST_SURVEYED = 1000


def train(
    config: File | None,
    data: File | Sequence[File],
    out: File,
    *,
    valid: File | None = None,
    start: File | None = None,
    objective: str | None = None,
    epochs: int | None = None,
    seed: int | None = None,
    parts: str | Sequence[str] | None = None,
    glove: File | None = None,
    reading: ReadOptions | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> Path:
    """Train a model and give its bundle's folder. The arguments are those of `titlegen train`.

    `start` is `--from`, a bundle to go on from; with it, `epochs=0` only builds `parts`.
    """
    bundle = Bundle.open(start) if start is not None else None
    settings = settle(config, bundle, objective, epochs, seed, parts, glove)
    before = load(bundle.folder) if bundle else None
    sources = [data] if isinstance(data, str | os.PathLike) else data
    out, cluster = Path(out), _cluster_for(settings)
    with cluster.together(), reserve(out, resume, overwrite) if cluster.is_chief else nullcontext():
        corpus = Corpus.read(sources, valid, settings.training.seed, reading or ReadOptions())
        files = bundle.files() if bundle else {}
        began = validate(before, corpus.valid) if before and cluster.is_chief else None
        if began:
            log.info("Validation before: %s.", describe(began))
        if bundle and epochs == 0:
            manifest = bundle.manifest
        else:
            if before:
                _name_unlearnable_words(before.codec, corpus.train[:_MOST_SURVEYED])
            manifest, trained = fit(settings, corpus, bundle, glove, out, resume, cluster)
            files |= trained
            if manifest.config.get("scores") == "margin":  # The chooser reads log-probabilities.
                files.pop(file_name("chooser"), None)
        if cluster.is_chief:
            written = release(manifest, files, settings.parts, corpus, out)
            if bundle and began and epochs != 0:
                _compare(began.rouge_l, written, settings.parts)
    return out.resolve()


def _cluster_for(config: Config) -> Cluster:
    if config.objective == "likelihood":
        return find_cluster()
    if place_in_cluster()[1] > 1:
        raise OptionError(f"--objective {config.objective} trains in one process; unset TF_CONFIG")
    return Cluster.alone()


def _name_unlearnable_words(codec: Codec, pairs: Sequence[Record]) -> None:
    """Going on from a bundle keeps its vocabulary, so no amount of training teaches these."""
    total, missed = 0, Counter[str]()
    for pair in pairs:
        claim, words = codec.read(Application.of(pair)), title_words(pair.title or "")
        total += len(words)
        missed.update(fold(word) for word in words if not claim.can_write(word))
    if missed:
        log.info(
            "Title words that the model can neither write nor copy: %.1f%%, most often %s.",
            100 * missed.total() / total,
            ", ".join(repr(word) for word, _ in missed.most_common(3)),
        )


def _compare(began: float, written: Bundle, rebuilt: Sequence[str]) -> None:
    """Say what training on from a bundle has changed."""
    if stale := [p for p in _FITTED_TO_THE_NETWORK if file_name(p) in written and p not in rebuilt]:
        log.info("These parts still fit the old network; --parts %s renews them.", ",".join(stale))
    if (ended := written.manifest.metrics["rouge_l"]) < round(began, 2):
        log.warning(
            "The best new epoch is worse than where training began: "
            "validation ROUGE-L fell from %.2f to %.2f.",
            began,
            ended,
        )
    else:
        log.info("Validation ROUGE-L: %.2f before, %.2f after.", began, ended)
