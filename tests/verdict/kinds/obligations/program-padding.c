// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: initialised narrow_member copied passed beside_bits viewed_early in_union self_indexed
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

int beside_bits(void) {
  struct { unsigned char low : 3, high : EITHER(5, 4); } flags = {1, 0};
  return 10 / (byte(&flags, 0) == 1);
}

struct pair global, zeros, row[2];
const unsigned char *view = (const unsigned char *)&global;
int viewed_early(void) { global = zeros; return 10 / (view[EITHER(0, 1)] == 0); }

union { struct pair pair; unsigned char raw[8]; } overlay;
static void clear(struct pair *p) { *p = zeros; }
int in_union(void) { clear(&overlay.pair); return 10 / (overlay.raw[EITHER(0, 1)] == 0); }

int self_indexed(void) {
  static const struct pair next = {1, 2};
  row[row[0].tag] = next;
  return 10 / (byte(row, EITHER(9, 1)) == 0);
}

int main(void) {
  struct pair ones;
  memset(&ones, 1, sizeof ones);
  if (input) return initialised();
  if (input) return narrow_member();
  if (input) return beside_bits();
  if (input) return viewed_early();
  if (input) return in_union();
  if (input) return self_indexed();
  return input ? copied() : passed(ones);
}
