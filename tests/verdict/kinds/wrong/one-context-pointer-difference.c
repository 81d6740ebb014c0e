// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: dist subtracts unrelated pointers; Eva only sees its one harmless caller.
int a[4], b[4];
/*@ requires \valid(p) && \valid(q); assigns \nothing; */
long dist(int *p, int *q){ return p - q; }
int use(void){ return dist(a, a+1) > 0; }
