PYTHON ?= python3
CORPUS ?= corpus
OUT ?= models/my-$(MODEL)
BIN := .venv/bin

# The small install will do, unless the full one is there already.
ANY_INSTALL := $(or $(wildcard .venv/installed),.venv/installed-lite)
PIP := $(BIN)/pip --quiet --disable-pip-version-check

.PHONY: demo serve test lint reference kills wheel-check
.PHONY: train-copy train-t5-claims train-t5 train-ludwig train-chollet

demo: $(ANY_INSTALL)
	$(BIN)/titlegen predict data/application.txt

serve: $(ANY_INSTALL)
	$(BIN)/titlegen serve

test: .venv/installed
	$(BIN)/pytest -q -n 2 --dist worksteal

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# With these, the tests also hold t5 to transformers on the real weights, which they download.
reference: .venv/installed
	$(PIP) install --no-compile -c constraints.txt \
		torch==2.13.0 transformers==5.27.1

kills: .venv/installed
	TITLEGEN_ALL_KILLS=1 $(BIN)/pytest -q tests/training/test_kills.py -k one_kill

wheel-check: .venv/installed
	.ci/check-wheel

# glibc would hand large tensors back to the kernel after every step, and TensorFlow would leave
# oneDNN off on some CPUs. Both slow training.
TRAIN = MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=2000000000 \
	MALLOC_TOP_PAD_=268435456 MALLOC_ARENA_MAX=1 TF_ENABLE_ONEDNN_OPTS=1 \
	$(BIN)/titlegen train --config configs/$(MODEL).toml \
	--valid "$(PAIRS)/valid.jsonl.gz" --out "$(OUT)" --resume --data "$(PAIRS)/train.jsonl.gz"

train-copy train-t5-claims train-t5 train-ludwig train-chollet: MODEL = $(@:train-%=%)
PAIRS = $(CORPUS)
train-copy train-t5: PAIRS = $(or $(wildcard $(CORPUS)/applications),$(CORPUS))

optional = $(shell test -f "$(CORPUS)/$(1)" && echo '"$(CORPUS)/$(1)"')

train-copy: .venv/installed
	$(TRAIN) $(call optional,applications/more.jsonl.gz) $(call optional,abstracts.jsonl.gz)

train-t5-claims: .venv/installed
	$(TRAIN) $(call optional,abstracts.jsonl.gz)

train-t5: .venv/installed
	$(MAKE) train-t5-claims OUT="$(OUT)-claims"
	$(TRAIN) --from "$(OUT)-claims" --out "$(OUT)-once"
	$(TRAIN) --from "$(OUT)-once" --seed 1

train-ludwig train-chollet: .venv/installed
	$(TRAIN)

# pip would spend minutes on TensorFlow.
$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(PIP) install -c constraints.txt uv

UV_INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python -c constraints.txt

.venv/installed-lite: pyproject.toml constraints.txt $(wildcard packaging/lite/*.*) | $(BIN)/uv
	$(UV_INSTALL) -e packaging/lite
	@touch $@

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	@if [ -e $@-lite ]; then $(PIP) uninstall --yes titlegen-lite && rm $@-lite; fi
	$(UV_INSTALL) -e ".[dev]"
	@touch $@
