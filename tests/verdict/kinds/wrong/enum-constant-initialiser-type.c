// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: LOW has type int, so LOW - 2 < 0 and the result is 1.
enum level { LOW = 1u, HIGH = 2u };
/*@ assigns \nothing;
    ensures \result == 0; */
int below(void) { return LOW - 2 < 0; }
