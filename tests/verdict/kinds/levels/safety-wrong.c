// expect: GOAL_NOT_VALID|ALARM_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// says: count + 1
// says: \result > x
// says: no input meets this
// says: sensor has no body
volatile unsigned status;
int count;
void superloop(void) {
  /*@ loop assigns count; */
  while (1) { if (status & 1u) count++; }
}
/*@ assigns \nothing; ensures \result > x; */
int same(int x) { return x; }
/*@ requires x < 0 && x > 0; */
int vacuous(int x) { return 1 / 0 + x; }
/*@ assigns \nothing; ensures \result > 0; */
int sensor(void);
int ratio(void) { return 10 / sensor(); }
