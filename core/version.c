#include "core/version.h"

#ifndef COMMIT /* given by the Makefile */
#define COMMIT "unknown"
#endif

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

const char *version_build(void) {
    return RIDGEBENCH_VERSION " (commit " COMMIT ", " COMPILER ")";
}
