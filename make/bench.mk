# make bench DATA=DIR        times everything on the FVC sets in DIR and writes results/speed.md
# make bench-quick DATA=DIR  only the steps and matchers, on a sample; BENCH='-e hong -n 8' narrows it
# Only these need libfprint, for its copy of mindtct: `scripts/packages.sh bench` installs it.
BENCH_OBJECTS := $(call objects,bench)
BENCH_SETS = $(or $(sort $(wildcard $(DATA)/fvc*-b)),\
	$(error no FVC sets in DATA='$(DATA)'; scripts/fetch-data.sh downloads them))

$(BENCH_OBJECTS): | $(BUILD)/found-bench
$(BUILD)/found-bench:
	@COMPILE='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' scripts/check-libraries.sh bench libfprint-2
	@mkdir -p $(@D) && touch $@

$(BUILD)/bench/yardstick.o tidy/bench/yardstick.c: private PROJECT_FLAGS += \
	$(patsubst -I%,$(SYSTEM_HEADERS) %,$(shell $(PKG_CONFIG) --cflags libfprint-2))

$(BUILD)/benchmark: $(BENCH_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) $(shell $(PKG_CONFIG) --libs libfprint-2)

.PHONY: bench bench-quick
bench: $(BUILD)/benchmark $(BUILD)/ridgebench
	@mkdir -p results
	$< -p $(abspath $(BUILD)/ridgebench) -o results/speed.md $(BENCH_SETS)

bench-quick: $(BUILD)/benchmark
	@$< -n 16 $(BENCH) $(BENCH_SETS)
