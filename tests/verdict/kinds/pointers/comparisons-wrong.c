// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: p and q are in one object
// says: low and high are in one object
// says: p + len and end are in one object
// says: down and a are in one object
// says: == second does not depend on where objects lie
// says: left[4] ==
// says: "overflow"
// Wrong: each answer is undefined, or depends on the layout. The read of k[5] ends Eva's run before it.
/*@ requires \valid_read(k + (0 .. 9)) && \valid(low) && \valid(high); assigns \nothing; */
int unrelated(const int *k, int *low, int *high) { return k[5] && low < high; }

/*@ requires \valid_read(k + (0 .. 9)) && \valid(p + (0 .. 7)) && end == p + 8; assigns \nothing; */
int wild_length(const int *k, char *p, char *end, unsigned long len) { return k[5] && p + len <= end; }

/*@ requires \valid_read(k + (0 .. 9)) && \valid(a + (0 .. 3)); assigns \nothing; */
int before_the_start(const int *k, int *a) { int *down = a; down--; return k[5] && down >= a; }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; ensures \result == 0; */
int adjacent(const int *k) { int first[4], second[4]; return k[5] && first + 4 == second; }

/*@ assigns \nothing; ensures \result != 0 <==> p == q; */
int identical(const char *p, const char *q) { return p == q; }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; ensures \result == 0; */
int adjacent_by_callee(const int *k) { char left[4], right[4]; return k[5] && identical(left + 4, right); }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int literals_by_callee(const int *k) { return k[5] && identical("flow", "overflow" + 4); }

/*@ requires \valid(p) && \valid(q); assigns \nothing; */
long distance(int *p, int *q) { return p - q; }

int cells[4];
int its_one_harmless_caller(void) { return distance(cells, cells + 1) > 0; }
