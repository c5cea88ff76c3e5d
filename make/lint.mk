# Static checks on everything that we wrote. `scripts/packages.sh lint` installs the tools.
sources = $(sort $(shell find $(wildcard $(LAYERS) cli tests bench accuracy scripts examples) -name '$(1)'))
TIDY_TARGETS := $(addprefix tidy/,$(call sources,*.c))

.PHONY: lint lint-format lint-shell lint-python format $(TIDY_TARGETS)
lint: lint-format lint-shell lint-python $(TIDY_TARGETS)

format:
	@clang-format -i $(call sources,*.[ch])

lint-format:
	@clang-format --dry-run --Werror $(call sources,*.[ch])

$(TIDY_TARGETS): tidy/%:
	@clang-tidy --quiet $* -- $(PROJECT_FLAGS) -fno-caret-diagnostics

lint-shell:
	shellcheck --external-sources .ci/run $(call sources,*.sh) $(call sources,*.sbatch)

lint-python:
	flake8 --max-line-length 100 examples
	mypy --strict --cache-dir $(BUILD)/mypy examples
