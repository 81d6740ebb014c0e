// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: passes a struct by value whose array cell is uninitialised, and the callee reads it.
struct s { int a[2]; };
/*@ assigns \nothing; ensures \result == v.a[1]; */
int second(struct s v){ return v.a[1]; }
/*@ assigns \nothing; */
int f(int k){ struct s v; v.a[0] = 1; if (k) v.a[1] = 2; return second(v); }
/*@ assigns \nothing; */
int user(void){ return f(1); }
