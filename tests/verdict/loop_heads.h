// The loop clauses of the honest corpus, in C. A replay evaluates AT_HEAD before each test of the loop.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ALL(from, to, claim) ({ int all = 1; for (long k = (from); k < (to); k++) all = all && (claim); all; })
#define AT_HEAD (at_head(INVARIANT, VARIANT))

#if defined(ok_binary_search)
#define INVARIANT (0 <= lo && lo <= hi && hi <= n && ALL(0, lo, a[k] < key) && ALL(hi, n, a[k] >= key))
#define VARIANT ((long)hi - lo)
#elif defined(ok_fill)
#define INVARIANT (0 <= i && i <= n && ALL(0, i, a[k] == v))
#define VARIANT ((long)n - i)
#elif defined(ok_linear_search)
#define INVARIANT (0 <= i && i <= n && ALL(0, i, a[k] != key))
#define VARIANT ((long)n - i)
#elif defined(ok_local_array)
#define INVARIANT (0 <= i && i <= n + 1 && ALL(0, i, t[k] == 7))
#define VARIANT ((long)n + 1 - i)
#endif

static void at_head(int invariant, long variant) {
  static long turns, last;
  if (!invariant || (turns++ > 0 && (last < 0 || variant >= last))) exit(1);
  last = variant;
}
