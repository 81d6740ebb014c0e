// expect: UNSEQUENCED_ACCESS
int next;
/*@ requires next < 99; assigns next; ensures next == \old(next) + 1 && \result == next; */
int take(void) { return ++next; }
/*@ requires next == 0; assigns next; ensures next == 2 && \result == -1; */
int f(void) { return take() - take(); }
