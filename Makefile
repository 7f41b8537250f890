PYTHON ?= python3
TOOLS := PATH="$$PWD/.tools/bin:$$PATH"
C_FILES := $(wildcard solutions/*.c checker/runner/*.c problems/*/drivers/*.c bench/peers/*.c)
export PYTHONDONTWRITEBYTECODE := 1

.PHONY: test lint bench testdata verify

# For example: make test ARGS="-k deduce --junitxml report.xml"
test:
	@scripts/tools.sh pytest pytest-xdist hypothesis hatchling
	.tools/bin/python -m pytest -q -n auto --dist worksteal $(ARGS)

lint:
	@scripts/tools.sh ruff mypy clang-format clang-tidy shellcheck
	$(TOOLS) ruff check
	$(TOOLS) ruff format --check
	.tools/bin/python -m mypy
	$(TOOLS) clang-format --dry-run --Werror $(C_FILES) checker/runner/*.h problems/*/drivers/*.in
	$(TOOLS) scripts/tidy.sh $(C_FILES)
	$(TOOLS) shellcheck run_tests.sh scripts/*.sh .ci/run

bench:
	$(PYTHON) -m bench.solutions
	$(PYTHON) -m bench.judge_cost

testdata:
	$(PYTHON) -m checker.problem.testdata

verify:
	$(PYTHON) minejudge verify
	$(PYTHON) -m bench.stored_answers
