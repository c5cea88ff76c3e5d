# make simulate   how often intervals cover a known EER, and equal methods are called different
.PHONY: simulate
simulate: $(BUILD)/tests/test_coverage
	FULL_SIMULATION=1 $<
