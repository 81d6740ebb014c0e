/* Precedes the instrumented program, and declares what recorder.c gives it. */
#define _GNU_SOURCE
void __FC_assert(int holds, const char *file, int line, const char *expression);
void __restore_environment(void);
