PYTHON ?= python3
STUDENTS ?= 30
SEED ?= 1
BIN := .venv/bin
READY := .venv/.installed
WIDGETS_7 := .venv/widgets-7
PYTEST := $(BIN)/pytest -q -n 2
SLOW_TESTS := card_data explainers fairdrum_machine fairness package project reading_layouts \
	reading_results released simulation slot_against_brute_force

.PHONY: help serve book lab outputs worksheets labs offline bench pins translations \
	test check lint scripts unit notebooks browser node chromium

help:
	@echo "make serve       build the book and serve it on this computer"
	@echo "make book        build it into _build/html"
	@echo "make lab         open the notebooks in JupyterLab"
	@echo "make outputs     run the notebooks and store their outputs"
	@echo "make translations  mark changed English as awaiting translation, and list all that does"
	@echo "make worksheets  write a class set (STUDENTS=30 SEED=1, CHAPTER=crash or test, HALVES=1)"
	@echo "make labs        write the code exercises as notebooks for nbgrader"
	@echo "make offline     pack the book into a zip that needs no network, and offer it on the site"
	@echo "make check       run the linters and the quick tests"
	@echo "make test        run every test"
	@echo "make bench       print the benchmarks"
	@echo "make pins        pin the newest allowed packages in requirements.txt"

$(READY): requirements.txt pyproject.toml
	@command -v $(PYTHON) >/dev/null || { echo "The book needs Python 3.11 or later, and" \
		"$(PYTHON) is not on the PATH. Install it from https://www.python.org." >&2; exit 1; }
	@$(PYTHON) book/tools/install.py
	@touch $@

# Colab has ipywidgets 7, so the tests keep a copy of that apart.
$(WIDGETS_7): $(READY)
	$(BIN)/pip install -q --upgrade --no-deps --target $@ ipywidgets==7.7.1 ipython_genutils==0.2.0
	@touch $@

node:
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null || { echo \
		"Building the site needs Node.js 20 or later. Install it from https://nodejs.org." \
		"The notebooks run without it: make lab" >&2; exit 1; }

chromium: $(READY)
	@$(BIN)/python -m book.tools.browser

book: node $(READY)
	@$(BIN)/python -m book.tools.build

serve: node $(READY)
	@$(BIN)/python -m book.tools.build --serve $(if $(PORT),--port $(PORT))

lab: $(READY)
	$(BIN)/jupyter lab --ServerApp.root_dir=. --LabApp.default_url=/lab/tree/notebooks \
		$(if $(filter 0,$(shell id -u)),--allow-root)

outputs: $(READY)
	$(BIN)/python -m book.tools.refresh

translations: $(READY)
	$(BIN)/python -m book.editions

worksheets: $(READY)
	$(BIN)/python -m book.worksheets $(CHAPTER) --students $(STUDENTS) --seed $(SEED) $(if $(HALVES),--halves)

labs: $(READY)
	$(BIN)/python -m book.tools.labs

offline: book
	$(BIN)/python -m book.tools.offline

bench: chromium book
	$(BIN)/python -m benchmarks $(ONLY)

# The build is the longest job, so it starts first and the rest run beside it.
test: node chromium $(WIDGETS_7)
	$(MAKE) -j 2 --old-file=node book lint notebooks unit
	$(MAKE) scripts
	$(PYTEST) tests/browser

check: $(READY)
	$(MAKE) lint scripts
	$(PYTEST) --dist loadfile --ignore tests/browser $(SLOW_TESTS:%=--ignore tests/test_%.py)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

scripts: node $(READY)
	$(BIN)/python -c "from book.site import assets; assets.install()"
	node_modules/.bin/biome lint --error-on-warnings

notebooks: $(READY)
	$(BIN)/pytest -q --nbval --nbval-current-env --nbval-cell-timeout 300 notebooks

unit: $(READY)
	$(PYTEST) --dist loadfile --ignore tests/browser

browser: chromium book $(WIDGETS_7)
	$(PYTEST) tests/browser

pins: $(READY)
	$(BIN)/pip install -q uv
	{ head -n 2 requirements.txt && $(BIN)/uv pip compile -q --universal --python-version 3.11 \
		--extra test --no-annotate --no-header pyproject.toml; } > .venv/pins.txt
	mv .venv/pins.txt requirements.txt
