// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID|PROPERTY_DISPROVED
// flags: --machdep ppc_32
// says: acute
// says: in_string
// Wrong where char is unsigned: the constant is 233.
/*@ assigns \nothing; ensures \result == -23; */
int acute(void) { return '\351'; }
/*@ assigns \nothing; ensures \result == -23; */
int in_string(void) { const char *s = "\351"; return s[0]; }
