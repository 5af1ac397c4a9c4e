"""All that a run needs to go on exactly where it stopped, in one HDF5 file."""

import io
import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import h5py
import keras
from numpy.typing import NDArray

from titlegen.errors import BundleError, InputError
from titlegen.files.replacing import replacing
from titlegen.training.cluster import Cluster

log = logging.getLogger(__name__)

FORMAT_VERSION = 1


@dataclass
class Progress:
    epoch: int = 0
    batch: int = 0
    loss_sum: float = 0.0
    train_losses: list[float] = field(default_factory=list)
    valid_losses: list[float] = field(default_factory=list)
    valid_rouge_l: list[float] = field(default_factory=list)
    """Only where it, and not the loss, chooses the best epoch."""

    @property
    def best_epoch(self) -> int:
        if self.valid_rouge_l:
            return self.valid_rouge_l.index(max(self.valid_rouge_l)) + 1
        return self.valid_losses.index(min(self.valid_losses)) + 1

    def finish_epoch(self, valid_loss: float, rouge_l: float | None = None) -> None:
        if rouge_l is not None:
            self.valid_rouge_l.append(rouge_l)
        self.train_losses.append(self.loss_sum / self.batch)
        self.valid_losses.append(valid_loss)
        self.epoch, self.batch, self.loss_sum = self.epoch + 1, 0, 0.0


@dataclass
class Checkpoint:
    path: Path
    run: dict[str, Any]
    """The settings and data that a resumed run must share with the first."""
    variables: Sequence[keras.Variable]
    cluster: Cluster = field(default_factory=Cluster.alone)
    """Only its chief touches the file, so the workers need share no disk."""
    progress: Progress = field(default_factory=Progress)
    best_weights: Sequence[NDArray] = ()

    def save(self) -> None:
        if not self.cluster.is_chief:
            return
        content = io.BytesIO()
        with h5py.File(content, "w") as file:
            file.attrs["format_version"] = FORMAT_VERSION
            file["run"] = json.dumps(self.run)
            file["progress"] = json.dumps(asdict(self.progress))
            _write(file, "variables", [variable.numpy() for variable in self.variables])
            _write(file, "best_weights", self.best_weights)
        with replacing(self.path) as draft:
            draft.write_bytes(content.getvalue())

    def restore(self) -> None:
        is_here = self.cluster.is_chief and self.path.exists()
        if not self.cluster.gather_json(is_here)[0]:
            log.info("There is no checkpoint yet, so training starts from the beginning.")
            return
        content = self.cluster.gather(self.path.read_bytes() if is_here else b"")[0]
        try:
            with h5py.File(io.BytesIO(content)) as file:
                if file.attrs["format_version"] > FORMAT_VERSION:
                    raise BundleError(f"{self.path} is from a newer titlegen; upgrade to resume it")
                run = json.loads(file["run"][()])
                self.progress = Progress(**json.loads(file["progress"][()]))
                self.best_weights = _read(file["best_weights"])
                values = _read(file["variables"])
        except (KeyError, OSError, RuntimeError, TypeError, ValueError) as error:
            raise self._damaged(error) from None
        self._require_same_run(run)
        if [value.shape for value in values] != [tuple(each.shape) for each in self.variables]:
            raise self._damaged("its weights don't fit the network")
        for variable, value in zip(self.variables, values, strict=True):
            variable.assign(value)
        log.info("Resuming in epoch %d.", self.progress.epoch + 1)

    def _damaged(self, cause: object) -> BundleError:
        return BundleError(
            f"the checkpoint {self.path} is damaged: {cause}; "
            "start again with --overwrite in place of --resume"
        )

    def _require_same_run(self, saved: dict[str, Any]) -> None:
        saved = {"objective": "likelihood"} | saved  # Older checkpoints name none.
        if changed := [name for name, value in saved.items() if self.run.get(name, value) != value]:
            raise InputError(f"can't resume: {', '.join(changed)} changed since {self.path}")


def _write(file: h5py.File, name: str, arrays: Sequence[NDArray]) -> None:
    group = file.create_group(name)
    for number, array in enumerate(arrays):
        group[str(number)] = array


def _read(group: h5py.Group) -> list[NDArray]:
    return [group[str(number)][()] for number in range(len(group))]
