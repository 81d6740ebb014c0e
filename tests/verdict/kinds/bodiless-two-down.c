// expect: ASSUMED_CALLEE_CONTRACT
// function: top
/*@ assigns \nothing; ensures \result > 0; */
int sensor(void);
/*@ assigns \nothing; ensures \result > 0; */
int middle(void) { return sensor(); }
/*@ assigns \nothing; ensures \result > 0; */
int top(void) { return middle(); }
