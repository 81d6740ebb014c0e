// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// says: same_cell
// says: same_target
// says: moved_target
// Wrong: two stores with no order between them may be to one place, or one moves the other.
/*@ requires \valid(a + (0..3)) && 0 <= i < 4 && 0 <= j < 4; assigns a[i], a[j]; ensures a[i] == 0 && a[j] == 0; */
void same_cell(int *a, int i, int j) { a[i] = a[j] = 0; }
/*@ requires \valid(p) && \valid(q); assigns *p, *q; ensures *p == 0 && *q == 0; */
void same_target(int *p, int *q) { *p = *q = 0; }
/*@ requires \valid(a + (0..1)) && a[0] == 0; assigns a[0..1]; ensures a[0] == 1 && a[1] == 1; */
void moved_target(int *a) { a[a[0]] = a[0] = 1; }
