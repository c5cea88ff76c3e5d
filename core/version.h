/* Which ridgebench this is. */
#pragma once

#define RIDGEBENCH_VERSION "1.0.0"

/* The version, the commit and the compiler, as --version prints them and databases record them. */
const char *version_build(void);
