// expect: safe
// flags: --level safety
// twin: WRONG
// fails: upcast kept as_integer
// With WRONG, a callee gives back or keeps an address, unseen.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdint.h>
#include <string.h>
struct base { int kind; };
struct derived { struct base b; int size; };
union { int a; short b; } u;
int *held, other;

/*@ assigns \nothing; ensures \result == p; */
struct derived *self(struct derived *p) { return p; }

int upcast(int *y, int *z) {
  if (!z || z != y) return 0;
  struct derived d;
  struct base t = {1}, *b = (struct base *)self(&d);
  *b = t;
  EITHER(d.size = 0, );
  return d.size;
}

/*@ assigns held; ensures held == p; */
void keep(int *p) { memcpy(&held, &p, sizeof p); }

int kept(int *y, int *z) {
  if (!z || z != y) return 0;
  keep(EITHER(&other, &u.a));
  u.b = 1;
  *held = 0;
  return 1 / u.b;
}

/*@ assigns \nothing; ensures EITHER(\true, \result == (uintptr_t)b); */
uintptr_t address(const unsigned char *b) { return (uintptr_t)b; }

int as_integer(int *y, int *z) {
  if (!z || z != y) return 0;
  int x = 1;
  uintptr_t a = address((unsigned char *)&x), b = address((unsigned char *)&x);
  return EITHER(a == b, 1 / (a != b));
}
