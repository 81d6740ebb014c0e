// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
struct s {int b:3;};
/*@ requires 0<=x<=100; assigns \nothing; ensures \result == x; */ int f(int x){ struct s v; v.b = x; return v.b; }
