// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
/*@ requires b != 0; assigns \nothing; */ int f(int a, int b){ return a % b; }
