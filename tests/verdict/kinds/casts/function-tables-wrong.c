// expect: INDIRECT_CALL
// fails: null_entry past_the_end wrong_entry mutable_table replaced broken_precondition
// Wrong: each call may reach no function, or another than is claimed.
/*@ requires x != 0; assigns \nothing; ensures \result == 1; */
static int one(int x) { return x / x; }
/*@ assigns \nothing; ensures \result == 2; */
static int two(int x) { return 2; }
static int (*const table[3])(int) = { one, two };
int (*open_table[1])(int) = { one };

/*@ requires i < 3; */
int null_entry(unsigned i) { return table[i](1); }
int past_the_end(unsigned i) { return i == 3 ? table[i](1) : 0; }
/*@ requires i < 2; ensures \result == 1; */
int wrong_entry(unsigned i) { return table[i](1); }
/*@ ensures \result == 1; */
int mutable_table(void) { return open_table[0](1); }
/*@ ensures \result == 1; */
int replaced(void) { int (*f)(int) = one, (**at)(int) = &f; *at = two; return f(1); }
/*@ requires i < 2; */
int broken_precondition(unsigned i) { return table[i](0); }
