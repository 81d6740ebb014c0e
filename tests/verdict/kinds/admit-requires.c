// expect: ADMITTED
// function: top
/*@ admit requires d > 0; assigns \nothing; */
int share(int d) { return 10 / d; }
/*@ assigns \nothing; */
int top(int d) { return share(d); }
