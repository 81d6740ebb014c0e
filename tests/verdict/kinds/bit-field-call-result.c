// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
struct flags { unsigned mode : 2; };
/*@ assigns \nothing; ensures \result == 6; */
unsigned six(void) { return 6; }
/*@ requires \valid(f); assigns f->mode; ensures f->mode == 6; */
void set(struct flags *f) { f->mode = six(); }
