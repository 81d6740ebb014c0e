// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// says: x >> 1 <= 0
// says: >= -1
// says: << 2
// says: \result == 1
// Wrong: each claim fails for one x, which WP's own rules for shifts overlook.

/*@ assigns \nothing; ensures (x >> 1) <= 0 ==> x <= 0; */
void f8(int x) {}

/*@ assigns \nothing; ensures x == -3 ==> (x >> 1) >= -1; */
void f9(int x) {}

/*@ assigns \nothing; ensures (x << 1) != (x << 2); */
void f10(int x) {}

/*@ requires 0 <= x < 100; assigns \nothing; ensures \result == 1 ==> x == 0; */
int is_zero(int x) { return (x >> 1) <= 0; }
