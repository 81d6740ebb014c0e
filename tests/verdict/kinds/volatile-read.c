// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|UNSOUND_WARNING
volatile int port;
/*@ assigns port; ensures \result == 1; */
int f(void) { port = 1; return port; }
