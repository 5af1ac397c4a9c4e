"""A run's settings, from its config, bundle and options. Refuses those that don't fit."""

import os
from collections.abc import Sequence
from dataclasses import replace

from titlegen.errors import OptionError
from titlegen.models.architectures import ARCHITECTURES, PRETRAINED
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.parts.storage import file_name
from titlegen.search import SearchOptions
from titlegen.training.config import Config, continued, read_config
from titlegen.training.objectives import objective_named
from titlegen.training.parts import PARTS

File = str | os.PathLike[str]


def settle(
    file: File | None,
    start: Bundle | None,
    objective: str | None,
    epochs: int | None,
    seed: int | None,
    parts: str | Sequence[str] | None,
    glove: File | None,
) -> Config:
    if start:
        objective = objective or continued(start, file).objective
        config = continued(start, file, objective_named(objective).training_defaults)
    elif file is not None:
        config = read_config(file)
    else:
        raise OptionError("give --config, or --from with a bundle to go on from")
    if epochs is not None and epochs < (0 if start else 1):
        raise OptionError("--epochs must be at least 1, or 0 with --from")
    config = replace(config, objective=objective or config.objective)
    if epochs == 0 and config.objective != "likelihood":
        raise OptionError(f"--epochs 0 trains nothing, so --objective {config.objective} can't act")
    own = objective_named(config.objective).settle(config, has_start=start is not None)
    parts = _part_names(config.parts if parts is None else parts, config.architecture)
    used = _used_parts(SearchOptions.resolve({}, config.decoding))
    if config.architecture == PRETRAINED:
        _refuse_for_pretrained(parts, used, glove)
    if start and glove:
        raise OptionError("--glove would wipe out the embeddings that --from brings")
    for part in used:
        if part not in parts and not (start and file_name(part) in start):
            raise OptionError(f"the decoding settings use the part {part!r}; add it to --parts")
    training = config.training
    training = replace(
        training, epochs=epochs or training.epochs, seed=training.seed if seed is None else seed
    )
    return replace(config, training=training, objective_settings=own, parts=parts)


def _refuse_for_pretrained(parts: Sequence[str], used: Sequence[str], glove: File | None) -> None:
    """GloVe and the parts know whole words, and this network knows pieces of words."""
    if glove:
        raise OptionError(f"{PRETRAINED} brings its own embeddings; leave out --glove")
    if parts:
        raise OptionError(
            f"{PRETRAINED} writes pieces of words, so it can't have the part {parts[0]!r}; "
            "give --parts none"
        )
    if used:
        raise OptionError(
            f"the decoding settings use the part {used[0]!r}, which {PRETRAINED} can't have"
        )


def _part_names(parts: str | Sequence[str], architecture: str) -> list[str]:
    names = parts.replace(",", " ").split() if isinstance(parts, str) else parts
    if unknown := [name for name in names if name not in (*PARTS, "all", "none")]:
        raise OptionError(f"there is no part {unknown[0]!r}; the parts are {', '.join(PARTS)}")
    network = ARCHITECTURES.get(architecture)
    if network and network.codec_class.reads_applications:
        return [part for part in PARTS if part in names or "all" in names]
    if "chooser" in names:
        raise OptionError(f"a chooser needs a model of whole applications, not {architecture}")
    return [part for part in PARTS if part in names or ("all" in names and part != "chooser")]


def _used_parts(options: SearchOptions) -> list[str]:
    uses = {
        "lengths": options.length_norm == "predicted",
        "shortlist": options.shortlist,
        "future_cost": options.future_cost,
        "chooser": options.chooser,
    }
    return [part for part in PARTS if uses.get(part) or part in options.rerankers]
