/* Precedes the instrumented program. Frama-C's headers declare these, and the system's do not. */
#define _GNU_SOURCE
void __FC_assert(int holds, const char *file, int line, const char *expression);
