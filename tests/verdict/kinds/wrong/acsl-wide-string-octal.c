// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: L"\38" has three elements, so its size is 12, not 8.
/*@ assigns \nothing;
    ensures \result == sizeof(L"\38"); */
int bytes(void) { return 8; }
