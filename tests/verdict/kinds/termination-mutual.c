// expect: TERMINATION_NOT_PROVED
/*@ requires n >= 0; decreases n; assigns \nothing; ensures \result == 9; */
int pong(int n);
/*@ requires n >= 0; decreases n; assigns \nothing; ensures \result == 9; */
int ping(int n) { return pong(n); }
int pong(int n) { return ping(n); }
