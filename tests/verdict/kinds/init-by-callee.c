// expect: proved
/*@ requires \valid(p); assigns *p; ensures *p == 3 && \initialized(p); */
void set(int *p) { *p = 3; }
/*@ assigns \nothing; ensures \result == 3; */
int use(void) { int x; set(&x); return x; }
