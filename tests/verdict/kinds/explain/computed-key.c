// expect: GOAL_NOT_VALID | PROVER_TIMEOUT
// cause: wrong
// says: code = 41152
// No small value, limit or constant of the code opens the lock.
/*@ requires 0 <= code <= 100000; assigns \nothing; ensures \result == 0; */
int opens(int code) { return 3 * code + 11 == 123467 ? 1 : 0; }
