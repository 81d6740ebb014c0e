// expect: safe
// flags: --level safety
// twin: WRONG
// fails: indexed copied
// With WRONG, the member that is read has unwritten bytes. Eva never gets past the first test.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
union U { char c; int i; };
struct S { int a, b; };

/*@ requires 0 <= k < 2; */
int indexed(int *y, int *z, int k) {
  if (!z || z != y) return 0;
  union U a[2];
  a[0].EITHER(i, c) = 1;
  a[1].EITHER(i, c) = 1;
  return a[k].i;
}

int copied(int *y, int *z) {
  if (!z || z != y) return 0;
  union { int i; struct S s; } u;
  struct S t;
  t.EITHER(a, b) = 1;
  t.b = 1;
  u.i = 1;
  u.s = t;
  return u.i;
}
