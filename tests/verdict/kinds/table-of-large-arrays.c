// expect: proved
// The arrays' values stay out of the goals of a function that does not name them. Their sizes do not.
static const unsigned char low[600] = { 1, 2 }, high[600] = { 3, 4 };
static const unsigned char *const rows[2] = { low, high };
/*@ requires 0 <= i < 600; assigns \nothing; */
int any(int i) { return rows[1][i]; }
/*@ assigns \nothing; ensures \result == 4; */
int named(void) { return high[1]; }
