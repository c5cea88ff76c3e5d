# make accuracy DATA=DIR    the default pipeline on each set, into results/accuracy.md
# make refit DATA=DIR       fits the elastic matcher's weights again; then raise its version
# make comparison DATA=DIR  every enhancer with both matchers, into results/comparison.*
OTHER_SETS = $(wildcard $(DATA)/fvs-168 $(DATA)/minex-inked)
COMPARISON = --db $(BUILD)/comparison.db

$(BUILD)/measure-accuracy: $(call objects,accuracy) $(LIBRARY_OBJECTS)
	$(LINK)

.PHONY: accuracy refit comparison
accuracy: $(BUILD)/measure-accuracy
	@$< table results/accuracy.md $(BENCH_SETS) $(OTHER_SETS)

refit: $(BUILD)/measure-accuracy
	$< refit match/elastic/fitted.h $(BENCH_SETS)

comparison: $(BUILD)/ridgebench
	rm -f $(BUILD)/comparison.db
	$< run $(COMPARISON) --matcher elastic --matcher tico $(BENCH_SETS) >/dev/null
	$< table $(COMPARISON) --means --format markdown --baseline flow >results/comparison.md
	$< table $(COMPARISON) --format csv >results/comparison.csv
	$< plot eer $(COMPARISON) --means -o results/comparison.svg
