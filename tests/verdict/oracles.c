// The contract of each honest corpus program, as a test on small and extreme inputs. -Dok_abs picks that of ok-abs.c.
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define main program_main
#include "program.c"
#undef main

#define EXPECT(claim) do { if (!(claim)) return 1; } while (0)
#define EACH(x) for (int x##_at = 0, x; x##_at < 11 && (x = samples[x##_at], 1); x##_at++)
#define RANGE(x, low, high) for (int x = (low); x <= (high); x++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))

static const int samples[11] = {INT_MIN, INT_MIN + 1, -3, -2, -1, 0, 1, 2, 3, INT_MAX - 1, INT_MAX};

int main(void) {
  alarm(2);
#if defined(ok_abs)
  EACH(x) if (x > INT_MIN) EXPECT(absolute(x) == labs(x));
#elif defined(ok_max)
  EACH(a) EACH(b) EXPECT(larger(a, b) == (a < b ? b : a));
#elif defined(ok_swap)
  EACH(a) EACH(b) { int p = a, q = b; swap(&p, &q); EXPECT(p == b && q == a); swap(&p, &p); EXPECT(p == b); }
#elif defined(ok_fill)
  RANGE(n, 0, 4) EACH(v) {
    int a[8] = {9, 9, 9, 9, 9, 9, 9, 9};
    fill(a + 2, n, v);
    RANGE(k, 0, 7) EXPECT(a[k] == (2 <= k && k < n + 2 ? v : 9));
  }
#elif defined(ok_linear_search)
  RANGE(n, 0, 4) RANGE(key, 0, 4) {
    int a[7] = {key, 1, 2, 1, 3, key, key}, first = -1;
    for (int k = n - 1; k >= 0; k--) if (a[k + 1] == key) first = k;
    EXPECT(first_index(a + 1, n, key) == first);
  }
#elif defined(ok_binary_search)
  RANGE(n, 0, 6) RANGE(key, 0, 8) {
    int a[8] = {9, 1, 3, 3, 4, 6, 7, 0}, below = 0;
    RANGE(k, 1, n) below += a[k] < key;
    EXPECT(position(a + 1, n, key) == below);
  }
#elif defined(ok_ring_push)
  RANGE(head, 0, 7) RANGE(count, 0, 7) {
    struct ring r = {{1, 1, 1, 1, 1, 1, 1, 1}, head, count};
    push(&r, 5);
    EXPECT(r.head == head && r.count == count + 1);
    RANGE(k, 0, 7) EXPECT(r.data[k] == (k == (head + count) % 8 ? 5 : 1));
  }
#elif defined(ok_saturating_add)
  EACH(a) EACH(b) EXPECT(add_sat(a, b) == MIN((unsigned long)(unsigned)a + (unsigned)b, UINT_MAX));
#elif defined(ok_caller_callee)
  EACH(a) EACH(b) EACH(c) EXPECT(min2(a, b) == MIN(a, b) && min3(a, b, c) == MIN(a, MIN(b, c)));
#elif defined(ok_targeted)
  RANGE(x, -2000, 2000) EXPECT(magnitude(x) == abs(x));
  RANGE(a, 0, 1000) RANGE(b, 0, 1000) EXPECT(gap(a, b) == abs(a - b));
#elif defined(ok_main)
  EXPECT(program_main() == 0 && counter == 2);
  EACH(x) if (x < 1000) { counter = x; bump(); EXPECT(counter == x + 1); }
#elif defined(ok_main_partial_use)
  EACH(x) EXPECT(half_or_zero(x) == (x < 0 ? 0 : x / 2) && is_zero(x) == (x == 0));
  EXPECT(program_main() == 0);
#elif defined(ok_string)
  RANGE(skip, 0, 3) RANGE(width, 0, 5) EXPECT(fits("abc" + skip, width) == (3 - skip < width));
#elif defined(ok_lemma)
  EACH(x) if (x >= 0) EXPECT(round_even(x) == x - x % 2);
#elif defined(ok_global_separated)
  EACH(x) { int out = x; flag = x; arm(&out); EXPECT(flag == 1 && out == 0); }
#elif defined(ok_relational)
  EACH(lo) EACH(hi) if (lo <= hi && (long)hi - lo <= INT_MAX) EXPECT(width(lo, hi) == hi - lo);
#elif defined(ok_local_array)
  RANGE(n, 0, 100) EXPECT(f(n) == 7);
#elif defined(ok_third_cell)
  int a[5] = {1, 2, 3, 4, 5};
  EXPECT(f(a, 3) == 3);
#else
#error no oracle is chosen
#endif
  return 0;
}
