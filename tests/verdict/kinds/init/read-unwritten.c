// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --want wp
// says: where that is in indirect
// says: where that is in returned
// says: where that is in either
// says: \initialized(&last_missed[3])
// says: \initialized(&sometimes[j])
// says: \initialized(&strided[1])
// says: \initialized(&unchecked)
// says: \initialized(&on_failure)
// says: \initialized(&half[n])
// says: \initialized(&fresh_each_time)
// says: \initialized(&kept)
/*@ assigns \nothing; */
int f1(int set) { int indirect, *p, **pp = &p; *pp = &indirect; if (set) indirect = 1; return *p; }

/*@ assigns \nothing; ensures \result == p; */
int *same(int *p) { return p; }
/*@ assigns \nothing; */
int f2(void) { int returned; return *same(&returned); }

/*@ requires \valid(q); assigns *q; */
int f3(int c, int *q) { int either, *p = c ? &either : q; *q = 1; return *p; }

/*@ assigns \nothing; */
int f4(void) {
  int last_missed[4];
  /*@ loop invariant 0 <= i <= 3; loop assigns i, last_missed[0 .. 3]; loop variant 4 - i; */
  for (int i = 0; i < 3; i++) last_missed[i] = i;
  return last_missed[3];
}

/*@ requires 0 <= j < 4; assigns \nothing; */
int f5(int j) {
  int sometimes[4];
  /*@ loop invariant 0 <= i <= 4; loop assigns i, sometimes[0 .. 3]; loop variant 4 - i; */
  for (int i = 0; i < 4; i++) { if (i == 2) continue; sometimes[i] = i; }
  return sometimes[j];
}

/*@ assigns \nothing; */
int f6(void) {
  int strided[4];
  /*@ loop invariant 0 <= i <= 5; loop assigns i, strided[0 .. 3]; loop variant 5 - i; */
  for (int i = 0; i < 4; i++) { strided[i] = i; i++; }
  return strided[1];
}

/*@ requires \valid(o); assigns *o; ensures \result == 1 ==> *o == x; */
int parse(int x, int *o) { if (x <= 0) return 0; *o = x; return 1; }
/*@ assigns \nothing; */
int f7(int x) { int unchecked; parse(x, &unchecked); return unchecked; }
/*@ assigns \nothing; */
int f8(int x) { int on_failure; return parse(x, &on_failure) ? 0 : on_failure; }

/*@ requires \valid(a + (0 .. n - 1)) && n >= 0; assigns a[0 .. n - 1]; */
void fill(int *a, int n) {
  /*@ loop invariant 0 <= i <= n; loop assigns i, a[0 .. n - 1]; loop variant n - i; */
  for (int i = 0; i < n; i++) a[i] = 7;
}
/*@ requires 0 <= n < 8; assigns \nothing; */
int f9(int n) { int half[8]; fill(half, n); return half[n]; }

/*@ assigns \nothing; */
int f10(void) {
  int r = 0;
  /*@ loop invariant 0 <= i <= 2; loop assigns i, r; loop variant 2 - i; */
  for (int i = 0; i < 2; i++) { int fresh_each_time, *p = &fresh_each_time; if (i == 0) *p = 1; r = fresh_each_time; }
  return r;
}

/*@ requires \valid(o); assigns *o; ensures *o >= 0; */
void claims(unsigned *o, int c) { if (c) *o = 1; }
/*@ assigns \nothing; */
unsigned f11(int c) { unsigned kept; claims(&kept, c); return kept; }
