"""A training config. The commented files in `configs/` are its reference."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from titlegen.data.readers.source import Source
from titlegen.errors import InputError, OptionError
from titlegen.models import NetworkSettings
from titlegen.models.architectures import NAMES
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.shipped import shipped
from titlegen.search.defaults import check_defaults
from titlegen.validation import validate

Share = Annotated[float, Meta(ge=0, le=1)]


@dataclass(frozen=True)
class TextSettings:
    claim_words: Annotated[int, Meta(ge=1, le=5_000)] = 300
    title_words: Annotated[int, Meta(ge=1, le=100)] = 22
    vocabulary_words: Annotated[int, Meta(ge=1, le=1_000_000)] = 2500
    writable_words: Annotated[int, Meta(ge=1, le=1_000_000)] = 2500


@dataclass(frozen=True)
class PretrainedSettings:
    """What `t5` has in place of `[network]` and the sizes of a vocabulary."""

    base: str = "google/flan-t5-small"
    lora_rank: Annotated[int, Meta(ge=0, le=512)] = 16
    claim_pieces: Annotated[int, Meta(ge=8, le=2_048)] = 96
    reads_applications: bool = False
    narrow_output: bool = False
    bfloat16: bool = False


@dataclass(frozen=True)
class TrainingSettings:
    seed: Annotated[int, Meta(ge=0, le=2**31 - 1)] = 0
    epochs: Annotated[int, Meta(ge=1)] = 10
    batch_size: Annotated[int, Meta(ge=1, le=65_536)] = 64
    learning_rate: Annotated[float, Meta(ge=1e-9)] = 0.002
    anneal: bool = False
    weight_decay: Share = 0.0
    patience: Annotated[int, Meta(ge=1)] = 3
    freeze_glove: bool = False
    keep_last: bool = False


@dataclass(frozen=True)
class MixSettings:
    """The share of each kind of pair that an epoch draws."""

    whole: Share = 1.0
    other_claims: Share = 0.0
    abstracts: Share = 1.0
    claim_alone: Share = 0.5
    some_parts: Share = 0.3
    most_per_title: Annotated[int, Meta(ge=0)] = 0
    sources: dict[str, Share] = field(default_factory=dict)


@dataclass(frozen=True)
class Config:
    architecture: str
    parts: list[str] = field(default_factory=list)
    objective: str = "likelihood"
    text: TextSettings = field(default_factory=TextSettings)
    network: NetworkSettings = field(default_factory=NetworkSettings)
    pretrained: PretrainedSettings = field(default_factory=PretrainedSettings)
    training: TrainingSettings = field(default_factory=TrainingSettings)
    objective_settings: dict[str, Any] = field(default_factory=dict)
    mix: MixSettings = field(default_factory=MixSettings)
    decoding: dict[str, Any] = field(default_factory=dict)
    presets: dict[str, dict[str, Any]] = field(default_factory=dict)


FINE_TUNING = TrainingSettings(epochs=5, batch_size=16, learning_rate=0.0003, patience=2)


def read_config(name_or_file: str | os.PathLike[str], base: Mapping[str, Any] = {}) -> Config:
    """A TOML file, or the name of a released model for the config that trained it.

    `base` has values for the keys that the file leaves out.
    """
    path = Path(name_or_file)
    released = {each.stem: each for each in shipped("configs").glob("*.toml")}
    if isinstance(name_or_file, str):
        path = released.get(name_or_file, path)
    try:
        with path.open("rb") as file:
            table = tomllib.loads(Source(str(path), file).text().read())
        return parse_config(_merged(base, table))
    except (tomllib.TOMLDecodeError, UnicodeError, InputError, OptionError) as error:
        raise InputError(f"{path}: {error}") from None


def continued(
    bundle: Bundle, file: str | os.PathLike[str] | None, defaults: Mapping[str, Any] = {}
) -> Config:
    """The config for training on from a bundle, of which `file` can only change the training.

    `defaults` for `[training]` take the place of those of fine-tuning.
    """
    manifest = bundle.manifest
    try:
        own = parse_config({k: v for k, v in manifest.config.items() if k != "scores"})
    except InputError as error:
        raise bundle.wrong_manifest(f"config: {error}") from None
    base = {"architecture": own.architecture, "training": {**asdict(FINE_TUNING), **defaults}}
    given = parse_config(base) if file is None else read_config(file, base)
    kept = replace(own, decoding=manifest.decoding, presets=manifest.presets)
    if given.pretrained.reads_applications and not own.pretrained.reads_applications:
        # Pieces are pieces in any part, so an adapter of claims can go on to read them all.
        reading = ("reads_applications", "claim_pieces", "narrow_output")
        pretrained = replace(own.pretrained, **{k: getattr(given.pretrained, k) for k in reading})
        kept = replace(kept, pretrained=pretrained, decoding=given.decoding, presets=given.presets)
    changeable = ("objective", "training", "objective_settings", "mix")
    return replace(kept, parts=[], **{key: getattr(given, key) for key in changeable})


def parse_config(table: Mapping[str, Any]) -> Config:
    config = validate(Config, table)
    if config.architecture not in NAMES:
        raise InputError(f"architecture must be one of {', '.join(NAMES)}")
    check_defaults(config.decoding, config.presets, strict=True)
    return config


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(over, Mapping)):
        return over
    return {**base, **{key: _merged(base.get(key), value) for key, value in over.items()}}
