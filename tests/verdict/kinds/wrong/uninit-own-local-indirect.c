// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: f(0) reads its own uninitialised x through a pointer stored via **pp.
/*@ assigns \nothing; */
int f(int set){ int x; int *p; int **pp = &p; *pp = &x; if (set) x = 1; return *p; }
/*@ assigns \nothing; */
int user(void){ return f(1); }
