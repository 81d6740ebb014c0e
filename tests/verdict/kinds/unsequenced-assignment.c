// expect: UNSEQUENCED_ACCESS
/*@ assigns \nothing; */
int f(void) { int i = 0; i = i++; return i; }
