// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: gcc merges the tail of one literal with another, or equal literals.
/*@ assigns \nothing; ensures \result == 0; */
int same(void) { const char *a = "north", *b = "north"; return a == b; }
