// expect: safe
// flags: --level safety
// The honest forms of wrong-null.c, wrong-formats.c, wrong-stale.c and wrong-allocator-errno.c.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum colour { RED, GREEN };

/*@ requires 0 < n <= 4 && \valid_read(s + (0 .. n - 1)); */
void copy(const char *s, size_t n) { char b[4]; memcpy(b, s, n); }

/*@ requires d != \null && \valid(d + (0 .. n - 1)); */
void fill(char *d, size_t n) { memset(d, 0, n); }

/*@ assigns errno; ensures \result == 0; */
int allocated(size_t n) { char *p = malloc(n); errno = 0; int e = errno; free(p); return e; }

void printed(enum colour c, char byte, float x, size_t n, uint64_t big) {
  printf("%d %c %hhu %f %zu %" PRIu64 " %lld %-*d %p\n", c, byte, byte, x, n, big, 1LL, 2, 1, (void *)&c);
}

void scanned(void) { short n; double x; char word[4]; size_t size; scanf("%hd %lf %3s %zu", &n, &x, word, &size); }

/*@ assigns errno; ensures valid_read_string(\result); */
static const char *message(int code) { return strerror(code); }
void in_turn(void) { const char *a = message(1); int first = *a; a = message(2); puts(a); }

long settings(void) {
  char *end = 0, *text = getenv("A");
  long a = text ? strtol(text, &end, 10) : 0;
  text = getenv("B");
  return text ? strtol(text, &end, 10) : a;
}

/*@ assigns \nothing; ensures \result == 'i'; */
int lowered(void) { return tolower('I'); }
