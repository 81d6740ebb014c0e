// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: pick
// With WRONG, the _Bool may hold 2.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>

struct { _Bool b; } g;
int t[2];
volatile unsigned in;

/* Too long for a run. */
unsigned any(void) {
  unsigned h = 0;
  for (int k = 0; k < 1000000; k++) h = h * 31 + in;
  return h;
}

int pick(void) { return t[g.b]; }

int main(void) {
  memset(&g, any() == 123456 ? EITHER(1, 2) : 0, sizeof g);
  return pick();
}
