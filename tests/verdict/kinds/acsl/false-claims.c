// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// says: -7 / 2
// says: c == 300
// says: (1 .. 0)
// says: == 17
// says: > 18
// says: > 19
// says: cells[i - 1]
// Wrong: each claim is false in ACSL.
int cells[10];

/*@ assigns \nothing; ensures -7 / 2 == -4 || -7 % 2 == 1 || (-7 >> 1) == -3 || x / x == 1; */
void f32(int x) {}

/*@ assigns \nothing; ensures \exists unsigned char c; c == 300; */
void f33(void) {}

/*@ assigns \nothing; ensures \valid(p + (1 .. 0)) ==> \valid(p); */
void f34(int *p) {}

/*@ requires cells[0] == 0; assigns cells[0]; ensures cells[0] == 17 && \old(cells)[0] == 17; */
void old_array(void) { cells[0] = 17; }

/*@ check requires x > 18; assigns \nothing; ensures x > 18; */
void only_checked(int x) {}

/*@ assigns \nothing; ensures x > 19; behavior big: assumes x > 19; */
void invariant_for_one(int x) {
  /*@ loop invariant i >= 0; loop assigns i; for big: loop invariant x > 19; loop variant 3 - i; */
  for (int i = 0; i < 3; i++) {}
}

/*@ requires cells[0] == 0; ensures cells[0] == 0; */
void sliding_frame(void) {
  /*@ loop invariant 0 <= i <= 5; loop assigns i, cells[i - 1]; loop variant 5 - i; */
  for (int i = 0; i < 5; i++) cells[i] = 1;
}
