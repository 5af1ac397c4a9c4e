"""The models that a request may name. None is a path, and none is downloaded unasked."""

import io
import threading
from dataclasses import dataclass, field
from typing import Any

from tqdm import tqdm

from titlegen.errors import OptionError
from titlegen.runtime.bundle import DEFAULT_MODEL, Bundle
from titlegen.runtime.pretrained.merging import merged
from titlegen.runtime.titler import Titler, load


@dataclass
class Model:
    name: str
    bundle: Bundle
    titler: Titler | None = None
    _loading: threading.Lock = field(default_factory=threading.Lock)
    _downloads: list[tqdm] = field(default_factory=list)

    def load(self) -> None:
        with self._loading:
            if self.titler is None:
                merged(self.bundle, self._progress_bar())
                self.titler = load(self.bundle.folder)

    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = {"name": self.name, "ready": self.titler is not None}
        if self.titler:
            state["has_styles"] = self.titler.codec.reads_applications
        for bar in sorted(self._downloads, key=lambda bar: bar.n)[-1:]:
            state |= {"downloaded": bar.n, "size": bar.total}
        return state

    def _progress_bar(self) -> type[tqdm]:
        """A kind of bar that draws nothing, and that `state` can read."""
        downloads = self._downloads = []

        class Bar(tqdm):
            def __init__(self, *arguments: Any, total: int | None = None, **settings: Any) -> None:
                super().__init__(
                    total=total, initial=settings.get("initial", 0), file=io.StringIO()
                )
                downloads.append(self)

        return Bar


class Models:
    """The one that the server was started with, which is the default, then `copy` and `t5`."""

    def __init__(self, default: str) -> None:
        bundle = Bundle.open(default)
        folder = bundle.folder.resolve()
        self.offered = [Model(folder.name, bundle, load(folder))]
        if folder.name != DEFAULT_MODEL:
            self.offered.append(Model(DEFAULT_MODEL, Bundle.open(DEFAULT_MODEL), load()))
        if folder.name != "t5":
            self.offered.append(Model("t5", Bundle.open("t5")))

    def named(self, name: str | None) -> Model:
        for model in self.offered:
            if name in (None, model.name):
                return model
        raise OptionError(f"model must be one of {', '.join(m.name for m in self.offered)}")

    def titler(self, name: str | None) -> Titler:
        titler = self.named(name).titler
        if titler is None:
            raise OptionError(f"{name} may need a download, so POST /api/models/{name} first")
        return titler
