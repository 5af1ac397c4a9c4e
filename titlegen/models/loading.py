"""A bundle's network, in Keras."""

import os

from titlegen.models.architectures import ARCHITECTURES, PRETRAINED
from titlegen.models.base import NetworkSettings, TitleModel
from titlegen.models.t5 import T5Model
from titlegen.models.weights import restore_weights
from titlegen.runtime.bundle import ADAPTER, DEFAULT_MODEL, WEIGHTS, Bundle
from titlegen.runtime.pretrained.base import Base
from titlegen.runtime.pretrained.merging import base_name, read_adapter


def load(name_or_dir: str | os.PathLike[str] = DEFAULT_MODEL) -> TitleModel:
    """The trained Keras network of a released model, or of a bundle's folder."""
    return load_network(Bundle.open(name_or_dir))


def load_network(bundle: Bundle) -> TitleModel:
    manifest = bundle.manifest
    if manifest.architecture == PRETRAINED:
        return _load_adapter(bundle)
    if manifest.architecture not in ARCHITECTURES:
        raise bundle.wrong_manifest(f"there is no architecture {manifest.architecture!r}")
    try:
        settings = NetworkSettings(**manifest.config["network"])
        model = ARCHITECTURES[manifest.architecture](bundle.codec, settings)
        restore_weights(model, bundle.read(WEIGHTS))
    except (KeyError, TypeError, ValueError) as error:
        raise bundle.wrong_manifest(f"config.network doesn't fit {WEIGHTS}") from error
    return model


def _load_adapter(bundle: Bundle) -> T5Model:
    base, sizes = Base.fetch(base_name(bundle)), bundle.manifest.codec_settings
    codec = base.codec(sizes.claim_limit, sizes.title_limit, sizes.reads_applications)
    adapter = read_adapter(bundle)
    try:
        model = T5Model.pretrained(codec, base, bundle.manifest.config["pretrained"]["lora_rank"])
        for name, variable in model.named_weights():
            if variable.trainable:
                variable.assign(adapter[name])
    except (KeyError, TypeError, ValueError) as error:
        raise bundle.wrong_manifest(f"config.pretrained doesn't fit {ADAPTER}") from error
    return model
