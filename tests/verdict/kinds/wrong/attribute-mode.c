// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: the mode attribute makes the type one byte wide, so the result is 44.
typedef unsigned small __attribute__((__mode__(__byte__)));
/*@ assigns \nothing; ensures \result == 300; */
int low(void) { small s = 300; return s; }
