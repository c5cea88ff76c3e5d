/* Kernels: written once as plain loops or vector extensions, built per instruction set, and chosen
 * at run time. Every level gives the same bits, because arithmetic is neither fused nor reordered.
 *
 *     KERNEL(add_row, (float *restrict sum, const float *row, int n), (sum, row, n)) {
 *         for (int x = 0; x < n; x++)
 *             sum[x] += row[x];
 *     }
 *
 * defines `static void add_row(...)`. What a kernel calls is vectorised with it only if INLINE. */
#pragma once

typedef enum { CPU_BASELINE, CPU_AVX2, CPU_AVX512, CPU_BEST = CPU_AVX512 } CpuLevel;

/* The best level of this processor, unless RIDGEBENCH_CPU named a lower one at start-up. */
CpuLevel cpu_level(void);

/* As RIDGEBENCH_CPU spells it. */
const char *cpu_level_name(CpuLevel level);

/* Caps the level, for tests and benchmarks that compare levels. Call outside threads. */
void cpu_limit(CpuLevel most);

#define INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define TARGET(features) __attribute__((target(features)))
#else
#define TARGET(features)
#endif
#define FEATURES_AVX2 "avx2,bmi,bmi2,popcnt"
#define FEATURES_AVX512 FEATURES_AVX2 ",avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq"

// NOLINTBEGIN(bugprone-macro-parentheses): the parameter lists bring their own
#define KERNEL_BUILD(name, level, parameters, arguments)                                           \
    __attribute__((noinline)) static void name##_##level parameters {                              \
        name##_body arguments;                                                                     \
    }

#define KERNEL(name, parameters, arguments)                                                        \
    INLINE void name##_body parameters;                                                            \
    KERNEL_BUILD(name, baseline, parameters, arguments)                                            \
    TARGET(FEATURES_AVX2)                                                                          \
    KERNEL_BUILD(name, avx2, parameters, arguments)                                                \
    TARGET(FEATURES_AVX512)                                                                        \
    KERNEL_BUILD(name, avx512, parameters, arguments) static void name parameters {                \
        static __typeof__(name) *const builds[] = {name##_baseline, name##_avx2, name##_avx512};   \
        builds[cpu_level()] arguments;                                                             \
    }                                                                                              \
    INLINE void name##_body parameters
// NOLINTEND(bugprone-macro-parentheses)
