// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: sizeof("OK\r\n") is 5, so out[6] is outside what the precondition grants.
/*@ requires \valid(out + (0 .. sizeof("OK\r\n") - 1));
    assigns out[6];
    ensures out[6] == 0; */
void terminate(char *out) { out[6] = 0; }
