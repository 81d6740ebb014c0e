// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety --no-cross-check
// says: the result of strerror may be used after a later call
// says: the result of getenv may be used after a later call
// fails: twice arguments wrapped below inner looped stored handed variables
// Wrong: the later call may replace the text (C17 7.24.6.2p4, 7.22.4.6p4).
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int twice(void) { char *a = strerror(1000), *b = strerror(2000); return a[0] == b[0]; }
void arguments(void) { printf("%s %s\n", strerror(1000), strerror(2000)); }

/*@ assigns \nothing; ensures valid_read_string(\result); */
static const char *message(int code) { return strerror(code); }
int wrapped(void) { const char *a = message(1000); message(2000); return *a; }
int below(void) { const char *a = strerror(1000); message(2000); return *a; }
int inner(void) { const char *a = strchr(strerror(1000), ' '); strerror(2000); return a ? *a : 0; }

int looped(void) {
  const char *last = "";
  for (int i = 1000; i < 1002; i++) { const char *next = strerror(i); if (*last) return 1; last = next; }
  return 0;
}

const char *kept;
int stored(void) { kept = strerror(1000); strerror(2000); return *kept; }

/*@ assigns kept; ensures kept == text; */
static void keep(const char *text) { kept = text; }
int handed(void) { keep(strerror(1000)); strerror(2000); return *kept; }

int variables(void) { char *a = getenv("A"), *b = getenv("B"); return a && b && *a == *b; }
