BUILD ?= build
CFLAGS ?= -O3

LIBRARIES := sqlite3 libpng libtiff-4 libjpeg libopenjp2 fftw3f libxxhash
LAYERS := core image dataset enhance minutiae match db eval

# A last bit can move a minutia, so arithmetic is never fused or reordered. Leaving out errno and
# traps changes no value, and lets loops with square roots and conditions be vectorised.
ARITHMETIC := -ffp-contract=off -fno-math-errno -fno-trapping-math
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wno-psabi
PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -I. -fopenmp $(ARITHMETIC) $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
LDLIBS := $(shell pkg-config --libs $(LIBRARIES)) -lcsv -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard $(1:=/*.c) $(1:=/*/*.c))))
LIBRARY_OBJECTS := $(call objects,$(LAYERS))
SUPPORT_OBJECTS := $(call objects,tests/support)
TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/test_*.c)))
LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

.PHONY: all test clean FORCE
.SECONDARY:
all: $(BUILD)/ridgebench

$(BUILD)/ridgebench: $(call objects,cli) $(LIBRARY_OBJECTS)
	$(LINK)

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(SUPPORT_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -lcmocka

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The commit's file is rewritten only when it changes, so that nothing is rebuilt without cause.
COMMIT := $(or $(if $(wildcard .git),$(shell git describe --always --dirty 2>/dev/null)),unknown)
$(BUILD)/core/version.o: PROJECT_FLAGS += -DCOMMIT='"$(COMMIT)"'
$(BUILD)/core/version.o: $(BUILD)/commit
$(BUILD)/commit: FORCE
	@mkdir -p $(@D); echo $(COMMIT) | cmp -s - $@ || echo $(COMMIT) > $@

test: $(BUILD)/ridgebench $(TESTS)
	@status=0; for t in $(TESTS); do RIDGEBENCH=$(abspath $<) $$t || status=1; done; exit $$status

clean:
	rm -rf $(BUILD)

-include $(wildcard make/*.mk)
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
