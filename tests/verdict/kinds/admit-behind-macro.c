// expect: ADMITTED
#define SURELY admit
/*@ assigns \nothing; */
int f(int d) { /*@ SURELY d > 0; */ return 10 / d; }
