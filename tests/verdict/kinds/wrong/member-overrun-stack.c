// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: p[3] runs past member a and past the whole local struct.
struct s { int a[2]; short b; short c; };
/*@ requires 0 <= i <= 3; assigns \nothing; */
int f(int i){ struct s v = {{0,0},1,2}; int *p = v.a; p[i] = 7; return 0; }
