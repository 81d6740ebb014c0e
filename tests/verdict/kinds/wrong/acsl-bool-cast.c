// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: (_Bool)4 is 1 but the function returns 4; the kernel drops the cast.
#define READY 4
/*@ assigns \nothing;
    ensures \result == (_Bool)READY; */
int ready_flag(void) { return READY; }
