// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong with gcc -O2, where the linker overlaps the two literals (C leaves it unspecified): the result is 1.
/*@ assigns \nothing; ensures \result == 0; */
int overlap(void) { const char *a = "overflow", *b = "flow"; return a + 4 == b; }
