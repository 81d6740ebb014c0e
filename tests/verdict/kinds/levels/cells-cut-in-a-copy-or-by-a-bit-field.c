// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: copied narrow
// With WRONG, a store may clear the low byte of the word.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct bytes { unsigned char c[400]; } t;
struct field { unsigned char f : 8; };
union { unsigned w[100]; struct bytes b; struct field e[400]; } u;
volatile unsigned in;

/* Too long for a run. */
unsigned any(void) {
  unsigned h = 0;
  for (int k = 0; k < 1000000; k++) h = h * 31 + in;
  return h;
}

int copied(void) {
  u.w[50] = 0x01020304;
  t = u.b;
  t.c[any() % EITHER(200, 400)] = 0;
  u.b = t;
  return 100 / (u.w[50] - 0x01020300);
}

int narrow(void) {
  u.w[50] = 0x01020304;
  u.e[any() % EITHER(200, 400)].f = 0;
  return 100 / (u.w[50] - 0x01020300);
}

int main(void) { return in ? copied() : narrow(); }
