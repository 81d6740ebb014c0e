// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: passes its uninitialised local to a function that reads it (arguably disclaimed: caller's memory).
/*@ requires \valid_read(p); assigns \nothing; ensures \result == *p; */
int get(const int *p){ return *p; }
/*@ requires \valid_read(a + (0..9)); assigns \nothing; */
int f(const int *a){ int x; if (a[5]) x = 1; return get(&x); }
