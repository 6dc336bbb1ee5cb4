PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check install --quiet
COMMAND := $(BIN)/caffe-conformance
LINT := PYTHONPATH=.venv/lint .venv/lint/bin
# Some files run under a runtime's own Python, which may be older than ours.
VERMIN := $(LINT)/vermin --quiet --no-tips --violations
OPENCV5 := $(CURDIR)/.venv/opencv5/bin/python
KERNEL := implementations/caffe_backends/cython
KERNEL_SOURCES := $(wildcard $(addprefix $(KERNEL)/*,.pyx .c .h /*.c /*.h))

ifneq ($(wildcard .caffe/installed),)
export CAFFE_PYTHON ?= $(CURDIR)/.caffe/bin/python
endif
ifneq ($(wildcard .venv/opencv5/installed),)
export CAFFE_CONFORMANCE_OPENCV5_PYTHON ?= $(OPENCV5)
endif

.PHONY: conformance test lint lint-workflow bench compatibility docs caffe extras clean help

conformance: .venv/installed ## Run every case on the three built-in backends
	@$(COMMAND) run --backend reference --backend vectorized --backend cython \
		--report-dir reports/latest

test: .venv/test-tools ## Run the tests; ARGS go to pytest
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal $(ARGS)

lint: .venv/lint-tools ## Check style, types and the direction of imports
	$(LINT)/ruff check .
	$(LINT)/ruff format --check .
	$(LINT)/lint-imports
	$(LINT)/mypy
	$(VERMIN) -t=3.8- conformance/caffe_conformance/harness/onnx_runtimes/drivers.py
	$(VERMIN) -t=3.6- conformance/caffe_conformance/harness/backends/start_worker.py \
		implementations/caffe_backends/adapters/caffe/driver.py

lint-workflow: .venv/actionlint/bin/actionlint ## Check the GitHub workflow (needs micromamba)
	$< .github/workflows/*.yml

bench: .venv/installed ## Measure speed beside the read limit, installed peers and real Caffe
	@$(BIN)/python -m benchmarks $(ARGS)

compatibility: extras $(if $(CAFFE_PYTHON),,.caffe/installed) ## Rewrite reports/
	CAFFE_PYTHON="$${CAFFE_PYTHON:-$(CURDIR)/.caffe/bin/python}" \
		CAFFE_CONFORMANCE_OPENCV5_PYTHON="$${CAFFE_CONFORMANCE_OPENCV5_PYTHON:-$(OPENCV5)}" \
		$(BIN)/python -m docs.generate.compatibility
	$(BIN)/python -m docs.generate

docs: .venv/installed ## Rewrite the generated pages
	$(BIN)/python -m docs.generate

extras: .venv/extras .venv/opencv5/installed ## Install every optional library, and OpenCV 5 apart

caffe: .caffe/installed ## Install real Caffe 1.0 in .caffe (needs micromamba; Linux x86-64)

clean: ## Remove the environment and build products, but not .caffe
	rm -rf .venv build dist reports/latest *.egg-info $(KERNEL)/*.so

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 16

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

# Apart from the environment, so that `make test` does not find the extra that mypy needs.
.venv/lint-tools: .ci/lint-tools.txt .venv/installed
	rm -rf .venv/lint
	$(PIP) --target .venv/lint --requirement $<
	@touch $@

# The extras are installed by name, since installing the project again would rebuild the kernel.
# caffe2onnx pins an onnx that no longer builds.
.venv/extras: pyproject.toml .ci/constraints.txt | .venv/installed
	$(BIN)/python -c 'import tomllib; \
		extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; \
		print(*sum(extras.values(), []), sep="\n")' > $@.txt
	$(PIP) --no-compile --constraint .ci/constraints.txt --requirement $@.txt
	$(PIP) --no-deps --constraint .ci/constraints.txt caffe2onnx
	@touch $@

# OpenCV 4 and 5 are both the module `cv2`, so they cannot share an environment.
.venv/opencv5/installed: .ci/opencv5.txt | $(BIN)/python
	$(PYTHON) -m venv --without-pip .venv/opencv5
	$(BIN)/python -m pip --disable-pip-version-check --python $(OPENCV5) install --quiet \
		--requirement $<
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

.venv/actionlint/bin/actionlint: | $(BIN)/python
	micromamba create --quiet --yes --prefix ./.venv/actionlint --channel conda-forge actionlint
