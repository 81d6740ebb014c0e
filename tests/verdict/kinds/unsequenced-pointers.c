// expect: UNSEQUENCED_ACCESS
/*@ requires \valid(p) && \valid(q); */
unsigned f(unsigned *p, unsigned *q) { return (*p)++ + *q; }
