# make reproduce DATA=DIR   remakes the papers' tables and figures in results/

DATA ?= data

.PHONY: reproduce
reproduce: $(BUILD)/ridgebench
	@scripts/offer-data.sh "$(DATA)"
	$< reproduce --data "$(DATA)" -o results
