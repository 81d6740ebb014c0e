// expect: UNCONSTRAINED_ASSIGNS
/*@ requires \valid(p); assigns *p; ensures \result == \old(*p) && \valid(p) && *p == *p; */
int take(int *p) { int v = *p; *p = 13; return v; }
