# Records each algorithm's output for tests/test_versions.c. It refuses an output that changed
# without its version, unless FORCE=1, which is only for versions that nobody has results from.
.PHONY: record-versions
record-versions: $(BUILD)/tests/test_versions
	RIDGEBENCH_RECORD=$(if $(FORCE),force,yes) $<
