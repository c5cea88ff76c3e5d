#include "core/cpu.h"

#include <stdlib.h>
#include <strings.h>

static CpuLevel chosen;

/* Asking for the vector bit count leaves out the first processors with AVX-512, whose clocks slow
 * down when it is used. */
static CpuLevel supported_level(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vpopcntdq"))
        return CPU_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return CPU_AVX2;
#endif
    return CPU_BASELINE;
}

__attribute__((constructor)) static void choose_level(void) {
    const char *forced = getenv("RIDGEBENCH_CPU");
    cpu_limit(CPU_BEST);
    for (CpuLevel level = CPU_BASELINE; forced && level < CPU_BEST; level++)
        if (strcasecmp(forced, cpu_level_name(level)) == 0)
            cpu_limit(level);
}

CpuLevel cpu_level(void) {
    return chosen;
}

const char *cpu_level_name(CpuLevel level) {
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return names[level];
}

void cpu_limit(CpuLevel most) {
    CpuLevel supported = supported_level();
    chosen = supported < most ? supported : most;
}
