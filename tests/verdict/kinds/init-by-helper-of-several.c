// expect: safe
// flags: --level safety
/*@ requires \valid(a + (0 .. 3)); assigns a[0 .. 3]; */
static void fill(int *a) {
  /*@ loop invariant 0 <= i <= 4; loop assigns i, a[0 .. 3]; loop variant 4 - i; */
  for (int i = 0; i < 4; i++) a[i] = 0;
}
/*@ assigns \nothing; */
int first(void) { int a[4]; fill(a); return a[0]; }
/*@ assigns \nothing; */
int second(void) { int a[4]; fill(a); return a[0]; }
/*@ assigns \nothing; */
int third(void) { int a[4]; fill(a); return a[0]; }
