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

typedef enum { CPU_BASELINE, CPU_AVX2 } CpuLevel;

/* The best level of this processor, or baseline if RIDGEBENCH_CPU=baseline was set at start-up. */
CpuLevel cpu_level(void);

/* Caps the level, for tests and benchmarks that compare levels. Call outside threads. */
void cpu_limit(CpuLevel most);

#define INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define TARGET_AVX2
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the parameter lists bring their own
#define KERNEL(name, parameters, arguments)                                                        \
    INLINE void name##_body parameters;                                                            \
    TARGET_AVX2 __attribute__((noinline)) static void name##_avx2 parameters {                     \
        name##_body arguments;                                                                     \
    }                                                                                              \
    __attribute__((noinline)) static void name##_baseline parameters {                             \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name parameters {                                                                  \
        (cpu_level() >= CPU_AVX2 ? name##_avx2 : name##_baseline) arguments;                       \
    }                                                                                              \
    INLINE void name##_body parameters
// NOLINTEND(bugprone-macro-parentheses)
