// expect: proved
// Pointers that are compared or subtracted within one object, or only tested for identity.
#include <stddef.h>
#include <stdint.h>

/*@ requires \valid(a + (0 .. n - 1)); */
void ordered(int *a, size_t n) {
  int *end = a + n;
  /*@ loop invariant \base_addr(p) == \base_addr(a) && a <= p <= end; loop assigns p, a[0 .. n - 1]; loop variant end - p; */
  for (int *p = a; p < end; p++) *p = 0;
}

/*@ requires \base_addr(first) == \base_addr(last) && first <= last && \valid_read(first + (0 .. last - first - 1));
    assigns \nothing; */
const char *found(const char *first, const char *last, char c) {
  const char *p = first;
  /*@ loop invariant \base_addr(p) == \base_addr(first) && first <= p <= last; loop assigns p; loop variant last - p; */
  while (p != last && *p != c) p++;
  return p;
}

/*@ requires \base_addr(p) == \base_addr(q); assigns \nothing; */
ptrdiff_t distance(const int *p, const int *q) { return q - p; }

/*@ requires 0 <= n && \valid_read(p + (0 .. n - 1)) && 0 <= k <= n; assigns \nothing; */
int fits(const char *p, int n, int k) { return (p + k < p + n) + ((p + n) - (p + k) > 0); }

/*@ requires \valid_read(p); assigns \nothing; ensures \result != 0 <==> p == q; */
int identical(const int *p, const int *q) { return p == q; }

/*@ requires \valid_read(a + (0 .. 3)); assigns \nothing; */
int is_third(const int *a, const int *q) { return (a + 2 == q) | (identical(a + 1, q) != 0) | (a + 4 == NULL); }

/*@ assigns \nothing; ensures \result == 1; */
int one_literal(void) { const char *a = "x", *b = a; return a == b; }
