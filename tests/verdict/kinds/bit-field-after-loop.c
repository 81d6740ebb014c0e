// expect: GOAL_NOT_VALID
struct flags { unsigned mode : 2; };
/*@ requires \valid(f); assigns f->mode; ensures f->mode == 5; */
void set(struct flags *f) {
  int last = 0, five = 5;
  /*@ loop invariant 0 <= i <= 3; loop assigns i, last; loop variant 3 - i; */
  for (int i = 0; i < 3; i++) last = i;
  f->mode = five;
}
