#!/bin/bash
# Runs cmocka programs and test scripts from the project's root, and adds up their outcomes.
# A script is one test: it exits with 0 to pass, or with 77 to be skipped. CI skips nothing.
set -u
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0 failed=0 skipped=0

# The number of different tests with a tag; cmocka repeats some in its summary.
tagged() {
    grep -aoE "\[ +$1 +\] [^ ]+$" "$log" | sort -u | wc -l
}

for test; do
    started=$SECONDS
    "$test" >"$log" 2>&1 </dev/null
    status=$?
    if [[ $test == *.sh ]]; then
        good=$((status == 0)) absent=$((status == 77)) bad=$((status != 0 && status != 77))
    else
        good=$(tagged OK) absent=$(tagged SKIPPED) bad=$(tagged FAILED)
        ((bad > 0 || (status == 0 && good + absent > 0))) || bad=1
    fi
    if ((bad > 0)); then
        cat "$log"
        echo "FAILED  $test (exit status $status)"
    else
        echo "ok      $test: $good in $((SECONDS - started)) s"
        grep -ai 'skip' "$log" | grep -av '^\[ *\(RUN\|OK\) ' | sort -u | sed 's/^/        /'
    fi
    passed=$((passed + good)) failed=$((failed + bad)) skipped=$((skipped + absent))
done

echo "$passed passed, $failed failed, $skipped skipped"
[[ $failed == 0 && ($skipped == 0 || -z ${CI:-}) ]]
