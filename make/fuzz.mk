# make fuzz [FUZZ_SECONDS=600] runs libFuzzer under ASan and UBSan on each parser in tests/fuzz;
# make fuzz-wsq runs one. Corpora, logs and findings stay in build/fuzz, and a finding is replayed
# by `build/fuzz/tests/fuzz/fuzz_wsq FILE`. Needs clang: scripts/packages.sh fuzz.
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_BUILD := $(BUILD)/fuzz
FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
# The arena fences its allocations when it sees gcc's macro, which clang may not define.
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
	-D__SANITIZE_ADDRESS__=1 -Wno-pass-failed

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)

fuzzers:
	$(MAKE) $(FUZZERS:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%) BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' \
		CFLAGS='$(FUZZ_FLAGS)'

$(BUILD)/tests/fuzz/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/fuzz.o \
		$(BUILD)/tests/support/writers.o $(BUILD)/tests/support/wsq_writer.o $(LIBRARY_OBJECTS)
	$(LINK) -fsanitize=fuzzer

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	@$(FUZZ_BUILD)/tests/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=60 \
		-artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/corpus/$* 2> $(FUZZ_BUILD)/$*.log \
		|| { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"
