#include "core/cpu.h"

#include <stdlib.h>
#include <string.h>

static CpuLevel level;

static CpuLevel supported_level(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return CPU_AVX2;
#endif
    return CPU_BASELINE;
}

__attribute__((constructor)) static void choose_level(void) {
    const char *forced = getenv("RIDGEBENCH_CPU");
    cpu_limit(forced && strcmp(forced, "baseline") == 0 ? CPU_BASELINE : CPU_AVX2);
}

CpuLevel cpu_level(void) {
    return level;
}

void cpu_limit(CpuLevel most) {
    CpuLevel supported = supported_level();
    level = supported < most ? supported : most;
}
