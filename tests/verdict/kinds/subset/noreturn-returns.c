// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID|PROPERTY_DISPROVED
// says: stop is declared noreturn
// says: die is declared noreturn
// says: halt is declared noreturn
// Wrong: these functions return.
/*@ assigns \nothing; */
__attribute__((noreturn)) void stop(void) { }
/*@ assigns \nothing; ensures \result == 1; */
int caller(int k) { if (k) { stop(); return 2; } return 1; }
_Noreturn void die(int x){ }
/*@ ensures \result == 1; */
int other_caller(int x){ if (x) die(x); return 1; }
/*@ assigns \nothing; */
void halt(int code) __attribute__((noreturn));
void halt(int code) { if (code) return; }
