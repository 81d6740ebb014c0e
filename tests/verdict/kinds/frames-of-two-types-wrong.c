// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// fails: number_kept
// fails: pointer_kept
/*@ requires 0 < n && \valid(a + (0 .. n)) && \valid(p + (0 .. n));
    assigns a[0 .. n - 1], p[1 .. n]; */
static void scramble(int *a, int **p, int n) { a[0] = 1; p[n] = a; }

/*@ requires 0 < n && \valid(a + (0 .. n)) && \valid(p + (0 .. n));
    ensures a[0] == \old(a[0]); */
void number_kept(int *a, int **p, int n) { scramble(a, p, n); }

/*@ requires 0 < n && \valid(a + (0 .. n)) && \valid(p + (0 .. n));
    ensures p[n] == \old(p[n]); */
void pointer_kept(int *a, int **p, int n) { scramble(a, p, n); }
