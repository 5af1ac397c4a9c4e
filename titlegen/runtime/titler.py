"""A loaded model: claims in, titles out."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap
from numbers import Integral
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import EncodedClaim, pad
from titlegen.data.record import Record
from titlegen.errors import BundleError, InputError, OptionError
from titlegen.runtime import own_titles
from titlegen.runtime.bundle import ADAPTER, DEFAULT_MODEL, MERGED, Bundle
from titlegen.runtime.exported import ExportedNetwork
from titlegen.runtime.given import as_record, given_records, is_lone, is_many, split_reading
from titlegen.runtime.parts import Parts
from titlegen.runtime.presentation import Presentation
from titlegen.runtime.presets import PRESETS
from titlegen.runtime.reading import encode_record, parts_used
from titlegen.runtime.reference import Reference
from titlegen.runtime.results import Prediction, Predictions
from titlegen.runtime.stepping import Network
from titlegen.runtime.streaming import default_threads, map_windows
from titlegen.search import BeamSearchMixin, Ranking, SearchOptions
from titlegen.search.defaults import check_defaults
from titlegen.search.model import Chooser, Reranker
from titlegen.titles import Case, Office, claim_warnings

if TYPE_CHECKING:
    import pandas as pd

WINDOW = 128
"""Claims sorted by length together. Output waits for a whole window."""
_SCORING_RULES = ("length_norm", "length_penalty", "coverage_penalty", "rerank")
"""The chooser would drown these, and the score threshold isn't tuned to them: both give way."""


def load(
    name_or_dir: str | os.PathLike[str] = DEFAULT_MODEL, *, threads: int | None = None
) -> "Titler":
    """A released model by its name, or any bundle by its folder. TensorFlow is not imported."""
    if not isinstance(name_or_dir, str | os.PathLike):
        raise BundleError(f"a model is a name or a folder, not {type(name_or_dir).__name__}")
    bundle = Bundle.open(name_or_dir)
    try:
        check_defaults(bundle.manifest.decoding, bundle.manifest.presets, strict=False)
    except OptionError as error:  # Later, it would look like the user's wrong call.
        raise bundle.wrong_manifest(error) from None
    reference = Reference.to(bundle, threads)
    if ADAPTER in bundle and MERGED not in bundle:
        from titlegen.runtime.pretrained.merging import merged

        bundle = merged(bundle)
    titler = Titler(ExportedNetwork(bundle), bundle, threads)
    titler.reference = reference
    return titler


class Titler(BeamSearchMixin):
    """A network, with its bundle's decoding defaults and learned parts. `load` makes one."""

    reference: Reference | None = None

    def __init__(
        self, network: Network, bundle: Bundle | None = None, threads: int | None = None
    ) -> None:
        if threads is not None and not (isinstance(threads, Integral) and threads >= 1):
            raise OptionError("threads must be a whole number, at least 1")
        self.codec, self.infenc, self.infdec = network.codec, network.infenc, network.infdec
        self._defaults = bundle.manifest.decoding if bundle else {}
        self.is_calibrated = not bundle or bundle.manifest.config.get("scores") != "margin"
        self._presets = PRESETS | (bundle.manifest.presets if bundle else {})
        self._parts = Parts(self, bundle, load)
        self._threads = threads or default_threads()

    def __reduce__(self) -> tuple[Any, ...]:
        from titlegen.runtime.unpickled import UnpickledTitler

        if self.reference is None:
            raise BundleError("a Titler pickles as its bundle's name; make it with titlegen.load")
        return UnpickledTitler, (self.reference,)

    @overload
    def predict(
        self, claims: str | Record | Mapping[str, Any], /, k: int | None = ..., **options: Any
    ) -> Prediction: ...
    @overload
    def predict(
        self, claims: Iterable[Any], /, k: int | None = ..., **options: Any
    ) -> Predictions: ...
    @overload
    def predict(self, claims: os.PathLike[str], /, k: int | None = ..., **options: Any) -> Any: ...
    def predict(self, claims: Any, /, k: int | None = None, **options: Any) -> Any:
        """Titles for a claim or claims document, or a list of them for many; see `stream`.

        One unusable claim raises `InputError`. Among many, it gets a prediction with an `error`.
        """
        predictions = Predictions(self.stream(claims, k=k, **options), claims)
        if not is_lone(claims, [found.id for found in predictions], options.get("claim")):
            return predictions
        (prediction,) = predictions
        if prediction.error:
            raise InputError(prediction.error)
        return prediction

    def title_table(self, frame: "pd.DataFrame", /, **options: Any) -> "pd.DataFrame":
        """`frame`, with the columns that `--keep-columns` adds."""
        from titlegen.runtime.frames import titled_frame

        return titled_frame(self, frame, options)

    def stream(
        self,
        claims: Iterable[Any] | Record | os.PathLike[str],
        /,
        *,
        preset: str | None = None,
        case: Case = "sentence",
        office: Office | None = None,
        span_categories: bool = True,
        **search: Any,
    ) -> Iterator[Prediction]:
        """A prediction for each claim, in order. It takes `SearchOptions` and `ReadOptions`."""
        reading, search = split_reading(search)
        options, presentation = self.options(preset, **search), Presentation(case, office)
        options = replace(options, span_categories=bool(span_categories))
        work = partial(self._predict_window, options, presentation)
        return map_windows(work, given_records(claims, reading), WINDOW, self._threads)

    def score(
        self,
        claim: str | Record,
        title: str | Sequence[str],
        *,
        office: Office | None = None,
        **search: Any,
    ) -> Prediction:
        """The cost of your own title, or titles, by the rule that ranks the model's."""
        presentation, options = Presentation(office=office), self.options(**search)
        own_titles.refuse_search_only(search, options)
        record, words = as_record(claim, "0"), own_titles.words_of_titles(title)
        if record.error:
            raise InputError(record.error)
        encoded = encode_record(self.codec, record, options)
        titles = starmap(presentation.title, own_titles.ranked(self, encoded, words, options))
        warnings = claim_warnings(encoded.claim_words)
        warnings += own_titles.score_warnings(encoded, words, options)
        scored = Prediction(
            record.id, (*titles,), record.claim_number, (*warnings,), encoded.is_cut
        )
        read = parts_used(encoded, record, options)
        return replace(scored, claim=record.claim, read=read, is_calibrated=self.is_calibrated)

    def encode(self, claims: Sequence[str]) -> tuple[NDArray[np.int32], list[EncodedClaim]]:
        """The ids that `infenc` takes, and for each claim the words that its tokens stand for."""
        texts = list(claims) if is_many(claims) else [claims]
        if not all(isinstance(text, str) for text in texts):
            raise InputError("encode takes claims as text")
        encoded = [self.codec.encode(str(text)) for text in texts]
        return pad([claim.ids for claim in encoded]), encoded

    def options(self, preset: str | None = None, **search: Any) -> SearchOptions:
        """The settings in force: `search`, then the preset's, then the bundle's defaults."""
        defaults: Mapping[str, Any] = self._defaults
        if preset is not None:
            if not isinstance(preset, str) or preset not in self._presets:
                names = ", ".join(self._presets)
                raise OptionError(f"this model has no preset {preset!r}; it has {names}")
            defaults = {**defaults, **self._presets[preset]}
        has_own_rule = any(search.get(name) is not None for name in _SCORING_RULES)
        if "chooser" in self._parts and not has_own_rule:
            defaults = {"chooser": True, **defaults}
        if "chooser" not in self._parts and search.get("pool") is not None:
            defaults = {**defaults, "chooser": False}  # It was to be that of the preset's pool.
        if has_own_rule or search.get("beam_size") is not None:
            defaults = {**defaults, "score_threshold": 0}
        options = SearchOptions.resolve(search, defaults)
        if options.style and not self.codec.reads_applications:
            raise OptionError(f"this model wasn't taught styles; {DEFAULT_MODEL} was")
        return options

    @property
    def chooser(self) -> Chooser | None:
        return self.part("chooser") if "chooser" in self._parts else None

    def part(self, name: str) -> Any:
        return self._parts.part(name)

    def reranker(self, name: str) -> Reranker:
        return self._parts.reranker(name)

    def _predict_window(
        self, options: SearchOptions, presentation: Presentation, records: list[Record]
    ) -> list[Prediction]:
        untitled = partial(Prediction, is_calibrated=self.is_calibrated)
        predictions = [
            untitled(r.id, claim_number=r.claim_number, error=r.error, claim=r.claim)
            for r in records
        ]
        claims: dict[int, EncodedClaim] = {}
        for row, record in enumerate(records):
            try:
                if not record.error:
                    claims[row] = encode_record(self.codec, record, options)
            except InputError as error:
                predictions[row] = replace(predictions[row], error=str(error))
        for row, ranking in self._search_by_length(claims, options):
            claim, warnings = claims[row], (*records[row].warnings, *ranking.warnings)
            predictions[row] = replace(
                predictions[row],
                titles=presentation.titles(claim, ranking),
                warnings=(*warnings, *claim_warnings(claim.claim_words)),
                is_cut=claim.is_cut,
                read=parts_used(claim, records[row], options),
                confidence=ranking[0].confidence if ranking else None,
                error=ranking.problem,
            )
        return predictions

    def _search_by_length(
        self, claims: Mapping[int, EncodedClaim], options: SearchOptions
    ) -> Iterator[tuple[int, Ranking]]:
        rows = sorted(claims, key=lambda row: len(claims[row].ids))
        size = self.codec.claims_at_once
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            yield from zip(batch, self.search([claims[row] for row in batch], options), strict=True)
