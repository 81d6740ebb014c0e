// expect: UNCONSTRAINED_ASSIGNS
/*@ predicate first_is(int *a, int *b, integer v) = *a == v; */
/*@ requires \valid(a) && \valid(b) && \separated(a, b); assigns *a, *b; ensures first_is(a, b, 1); */
void set(int *a, int *b) { *a = 1; *b = 7; }
