PYTHON ?= python3
CFLAGS ?= -O2 -Wall -Wextra
TOOLS := PATH="$$PWD/.tools/bin:$$PATH"
SOLUTIONS := $(wildcard solutions/*.c solutions/plain/*.c)
C_FILES := $(SOLUTIONS) $(wildcard checker/*/*.c checker/execute/linked/*.c checker/export/*/*.c \
	solutions/ladder/*.c problems/*/starter.c problems/*/drivers/*.c bench/*.c bench/peers/*.c)
export PYTHONDONTWRITEBYTECODE := 1

.PHONY: all help clean test lint bench testdata verify

all: $(SOLUTIONS:solutions/%.c=build/%) ## build every C solution into build/, with CC and CFLAGS

build/%: solutions/%.c
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LDLIBS)

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

clean: ## remove build/
	rm -rf build

test: ## run the test suite; it first fetches its tools into .tools/. Options: ARGS="-k deduce"
	@scripts/tools.sh pytest pytest-xdist hypothesis hatchling pyyaml
	.tools/bin/python -m pytest -q -n auto --dist worksteal -m "not portability" $(ARGS)

lint: ## run ruff, mypy, clang-format, clang-tidy and shellcheck
	@scripts/tools.sh ruff mypy clang-format clang-tidy shellcheck
	$(TOOLS) ruff check
	$(TOOLS) ruff format --check
	.tools/bin/python -m mypy
	$(TOOLS) clang-format --dry-run --Werror $(C_FILES) checker/runner/*.h \
		problems/*/drivers/*.in problems/*/drivers/*.cpp
	$(TOOLS) scripts/tidy.sh $(C_FILES)
	$(TOOLS) shellcheck run_tests.sh scripts/*.sh .ci/run

bench: ## time the solutions and the judge beside their peers
	$(PYTHON) -m bench.solutions
	$(PYTHON) -m bench.ladder
	$(PYTHON) -m bench.judge_cost
	$(PYTHON) -m bench.hint_cost
	$(PYTHON) -m bench.regrading
	$(PYTHON) -m bench.java
	$(PYTHON) -m bench.large_output

testdata: ## write testdata/ and the figures from the problems' folders
	$(PYTHON) -m checker.judging.testdata
	$(PYTHON) -m checker.report.figures

verify: ## check every input, answer and mistake
	$(PYTHON) minejudge verify
	$(PYTHON) -m bench.stored_answers
