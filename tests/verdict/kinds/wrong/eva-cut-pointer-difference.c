// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: p - q across two objects, after a read of p[5] that ends Eva's library run.
/*@ requires \valid_read(p + (0..9)) && \valid(q); assigns \nothing; */
long f(int *p, int *q){ if (p[5]) return p - q; return 0; }
