// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
struct pair { int a, b; };
/*@ assigns \nothing; */
int second(int c) { struct pair p; p.a = 1; if (c) p.b = 2; return p.b; }
