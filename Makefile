PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint test-editors vsix docs

demo: .venv/has-base
	@echo '== Check a segmentation file'
	@$(BIN)/seamline check examples/eng.word.dev.tsv || test $$? -eq 1
	@echo; echo '== Draw a tree'
	@echo '(I ((love (my (pet cat))) .))' | $(BIN)/seamline tree show
	@echo; echo '== Align a corpus pair'
	@$(BIN)/seamline align examples/corpus/source_corpus.txt examples/corpus/target_corpus.txt

test: .venv/has-test
	$(BIN)/pytest -q -n auto

lint: .venv/has-lint .venv/has-cluster .venv/has-embeddings vscode-client/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd vscode-client && npm run lint

test-editors: .venv/has-test .venv/has-editors vsix
	bash tests/editors/install.sh
	$(BIN)/pytest -q tests/editors

vsix: .venv/has-editors vscode-client/node_modules
	rm -rf dist
	$(BIN)/python -m build --wheel
	cd vscode-client && npm run package

docs: .venv/has-base
	$(BIN)/seamline rule --all > docs/rules.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

# One stamp for each extra in pyproject.toml.
.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@

vscode-client/node_modules: vscode-client/package-lock.json
	cd vscode-client && npm ci
	touch $@
