// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level program --no-cross-check
// fails: stale_errno freed_twice null_source null_string forged freed_stream copied_unset
// Wrong: Eva's built-ins would hide each fault.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
volatile int in;

int stale_errno(void) { int t[1] = { 0 }; errno = 0; char *p = malloc(8); int e = errno; free(p); return t[e]; }
void freed_twice(void) { int *p = malloc(8); if (!p) return; int *q = realloc(p, 0); if (!q) free(p); }
void null_source(void) { char b[4]; memcpy(b, in ? "a" : 0, 0); }
int null_string(void) { return strncmp("a", in ? "a" : 0, 0); }
void forged(void) { FILE *f = calloc(1, 256); if (f) fclose(f); }
void freed_stream(void) { FILE *f = fopen("/dev/null", "r"); free(f); }
int copied_unset(void) { int a, b; if (in) a = 1; memcpy(&b, &a, sizeof a); return b > 0; }

int main(void) {
  if (in) stale_errno();
  if (in) freed_twice();
  if (in) null_source();
  if (in) null_string();
  if (in) forged();
  if (in) freed_stream();
  if (in) copied_unset();
  return 0;
}
