// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: initialised narrow_member copied passed
// With WRONG, each reads a byte that C leaves unspecified, and that Eva would zero or copy.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
struct pair { char tag; int value; };
union either { char narrow; int wide; };
volatile int input;
static int byte(const void *object, int at) { return ((const unsigned char *)object)[at]; }

int initialised(void) {
  struct pair all[2] = {{1, 2}, {0, 0}};
  return 10 / (byte(all, EITHER(12, 9)) == 0);
}

int narrow_member(void) {
  union either u = {.EITHER(wide, narrow) = 1};
  return 10 / (u.wide == 1);
}

int copied(void) {
  struct pair from, to;
  memset(&from, 1, sizeof from);
  to = from;
  return 10 / byte(&to, EITHER(4, 1));
}

int passed(struct pair given) { return 10 / byte(&given, EITHER(0, 3)); }

int main(void) {
  struct pair ones;
  memset(&ones, 1, sizeof ones);
  if (input) return initialised();
  if (input) return narrow_member();
  return input ? copied() : passed(ones);
}
