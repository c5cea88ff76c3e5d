# make            build/ridgebench
# make test       the tests; `make sanitize` runs them under ASan and UBSan
# make lint       formatting and static checks; `make format` mends the former
# make install    into PREFIX, staged under DESTDIR; `make uninstall` undoes it
# make/*.mk adds the targets that need data. No target installs packages.
BUILD ?= build
CFLAGS ?= -O3
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config

LIBRARIES := sqlite3 libpng libtiff-4 libjpeg libopenjp2 fftw3f libxxhash
LAYERS := core image dataset enhance minutiae match db eval

# A last bit can move a minutia, so arithmetic is never fused or reordered. Leaving out errno and
# traps changes no value, and lets loops with square roots and conditions be vectorised.
ARITHMETIC := -ffp-contract=off -fno-math-errno -fno-trapping-math
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wno-psabi
SYSTEM_HEADERS := -isystem
PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -I. -fopenmp $(ARITHMETIC) $(WARNINGS) \
	$(patsubst -I%,$(SYSTEM_HEADERS) %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null))
LDLIBS := $(shell $(PKG_CONFIG) --libs $(LIBRARIES) 2>/dev/null) -lcsv -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard $(1:=/*.c) $(1:=/*/*.c))))
LIBRARY_OBJECTS := $(call objects,$(LAYERS))
PROGRAM_OBJECTS := $(call objects,cli) $(LIBRARY_OBJECTS)
SUPPORT_OBJECTS := $(call objects,tests/support)
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/test_*.c)))
TESTS := $(TEST_PROGRAMS) $(sort $(wildcard tests/*.sh))
LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

.PHONY: all objects test sanitize install uninstall clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:
all: $(BUILD)/ridgebench
objects: $(PROGRAM_OBJECTS)

$(BUILD)/ridgebench: $(PROGRAM_OBJECTS)
	$(LINK)

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(SUPPORT_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -lcmocka

$(BUILD)/%.o: %.c | $(BUILD)/found-build
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Before the first compilation, so that a missing library is named once, with its remedy.
$(SUPPORT_OBJECTS) $(TEST_PROGRAMS:=.o): | $(BUILD)/found-test
$(BUILD)/found-build: NEEDED = $(LIBRARIES) csv.h
$(BUILD)/found-test: NEEDED = cmocka
$(BUILD)/found-build $(BUILD)/found-test: $(BUILD)/found-%:
	@COMPILE='$(CC) $(PROJECT_FLAGS) $(CPPFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' \
		scripts/check-libraries.sh $* $(NEEDED)
	@mkdir -p $(@D) && touch $@

# The commit's file is rewritten only when it changes, so that nothing is rebuilt without cause.
COMMIT := $(or $(if $(wildcard .git),$(shell git describe --always --dirty 2>/dev/null)),unknown)
$(BUILD)/core/version.o: private PROJECT_FLAGS += -DCOMMIT='"$(COMMIT)"'
$(BUILD)/core/version.o: $(BUILD)/commit
$(BUILD)/commit: FORCE
	@mkdir -p $(@D); echo $(COMMIT) | cmp -s - $@ || echo $(COMMIT) > $@

test: $(BUILD)/ridgebench $(filter-out %.sh,$(TESTS))
	@RIDGEBENCH="$(abspath $<)" tests/support/run.sh $(TESTS)

sanitize:
	$(MAKE) test BUILD=$(BUILD)/sanitize \
		CFLAGS='-O2 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

INSTALLED_PROGRAM = $(DESTDIR)$(PREFIX)/bin/ridgebench
INSTALLED_MANUAL = $(DESTDIR)$(PREFIX)/share/man/man1/ridgebench.1

install: $(BUILD)/ridgebench
	install -D -m 755 $< "$(INSTALLED_PROGRAM)"
	$< --manual > $(BUILD)/ridgebench.1
	install -D -m 644 $(BUILD)/ridgebench.1 "$(INSTALLED_MANUAL)"

uninstall:
	rm -f "$(INSTALLED_PROGRAM)" "$(INSTALLED_MANUAL)"

clean:
	rm -rf $(BUILD)

-include $(wildcard make/*.mk)
-include $(wildcard $(foreach folder,$(LAYERS) cli tests bench accuracy,\
	$(BUILD)/$(folder)/*.d $(BUILD)/$(folder)/*/*.d))
