// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
struct flags { unsigned mode : 2; };
/*@ requires x <= 100; assigns \nothing; ensures \result == x; */
unsigned through(unsigned x) { struct flags f = {x}; return f.mode; }
