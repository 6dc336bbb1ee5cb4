PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check install --quiet
COMMAND := $(BIN)/caffe-conformance
PUBLISHED := reports/compatibility
KERNEL := implementations/caffe_backends/cython
KERNEL_SOURCES := $(wildcard $(addprefix $(KERNEL)/*,.pyx .c .h /*.c /*.h))

ifneq ($(wildcard .caffe/installed),)
export CAFFE_PYTHON ?= $(CURDIR)/.caffe/bin/python
endif

.PHONY: conformance test lint bench compatibility docs caffe extras clean help

conformance: .venv/installed ## Run every case on the three built-in backends
	@$(COMMAND) run --backend reference --backend vectorized --backend cython \
		--report-dir reports/latest

test: .venv/test-tools ## Run the tests; ARGS go to pytest
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/lint-tools ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed ## Measure speed beside the read limit, installed peers and real Caffe
	@$(BIN)/python -m benchmarks $(ARGS)

# Status 1 says that some backend differs from Caffe, which is what the report is for.
compatibility: extras $(if $(CAFFE_PYTHON),,.caffe/installed) ## Rewrite reports/
	CAFFE_PYTHON="$${CAFFE_PYTHON:-$(CURDIR)/.caffe/bin/python}" $(COMMAND) run --all-installed \
		--timeout 300 --format json --output $(PUBLISHED).json || test $$? = 1
	$(COMMAND) report $(PUBLISHED).json --format markdown --output $(PUBLISHED).md
	$(COMMAND) report $(PUBLISHED).json --format html --output $(PUBLISHED).html
	$(COMMAND) report schema --output reports/schema.json
	$(BIN)/python -m docs.generate
	@$(COMMAND) report $(PUBLISHED).json | sed -n '/^By backend/,$$p'

docs: .venv/installed ## Rewrite the generated pages
	$(BIN)/python -m docs.generate

extras: .venv/installed ## Install the fuzzer and every library that has an adapter
	$(PIP) --constraint .ci/constraints.txt --editable '.[fuzz,onnxruntime,opencv,sklearn,torch]'

caffe: .caffe/installed ## Install real Caffe 1.0 in .caffe (needs micromamba; Linux x86-64)

clean: ## Remove the environment and build products, but not .caffe
	rm -rf .venv build dist reports/latest *.egg-info $(KERNEL)/*.so

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 16

$(BIN)/python:
	$(PYTHON) -m venv .venv

# The kernel is optional for pip, so an old binary would hide a failed build. Without a new one
# this step stays unfinished, and the next run tries again.
.venv/installed: pyproject.toml setup.py $(KERNEL_SOURCES) | $(BIN)/python
	@rm -f $@ $(KERNEL)/*.so
	$(PIP) --editable .
	@$(BIN)/python -m compileall -q conformance implementations
	@if ls $(KERNEL)/*.so >/dev/null 2>&1; then touch $@; fi

.venv/%-tools: .ci/%-tools.txt .venv/installed
	$(PIP) --requirement $<
	@touch $@

# conda-forge's Caffe links against OpenCV 4.2 but is solved with 4.5, and a pin does not solve.
.caffe/installed:
	@command -v micromamba >/dev/null || { echo "error: make caffe needs micromamba"; exit 2; }
	rm -rf .caffe
	micromamba create --quiet --yes --prefix ./.caffe --channel conda-forge caffe=1.0
	micromamba create --quiet --yes --prefix ./.caffe/opencv-4.2 --channel conda-forge \
		--no-deps libopencv=4.2.0=py38_7
	for part in core imgproc imgcodecs; do \
		cp -L .caffe/opencv-4.2/lib/libopencv_$$part.so.4.2 .caffe/lib/ || exit; done
	rm -rf .caffe/opencv-4.2
	.caffe/bin/python -c "import caffe"
	@touch $@
