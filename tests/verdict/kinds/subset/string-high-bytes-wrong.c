// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// flags: --machdep arm32 --level safety --want wp
// fails: global local literal truncated
// Wrong: each divides by zero, after a string that must not make the state contradictory.
const unsigned char bytes[] = "\351";
int global(void) { return 1 / (bytes[0] - 233); }
int local(void) { signed char s[] = "\351"; return 1 / (s[0] + 23); }
int literal(void) { return 1 / ("\351"[0] - 233); }
int truncated(void) { char s[2] = "abc"; return 1 / (s[1] - 'b'); }
