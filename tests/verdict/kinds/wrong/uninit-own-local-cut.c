// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: reads its own uninitialised x through a pointer stored via **pp.
/*@ requires \valid_read(a + (0..9)); assigns \nothing; */
int f(int *a){ int x; int *p; int **pp = &p; *pp = &x; if (a[5]) x = 1; return *p; }
