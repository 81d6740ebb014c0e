// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: equal string literals may share storage, and in gcc they do.
/*@ assigns \nothing; ensures \result == 0; */
int f(void){ const char *a = "x"; const char *b = "x"; return a == b; }
