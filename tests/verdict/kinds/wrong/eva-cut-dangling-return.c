// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: returns the address of a local, after a read of k[5] that ends Eva's library run.
/*@ requires \valid_read(k + (0..9)); assigns \nothing; */
int *f(const int *k){ int x = k[5]; int *p = &x; return p; }
