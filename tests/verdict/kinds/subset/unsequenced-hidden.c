// expect: UNSEQUENCED_ACCESS
// says: in_initialiser
// says: in_list
// says: own_target
// says: in_block
// says: two_calls
// says: beside_increment
// Wrong: g may be read before it is written.
int g;
/*@ assigns g; ensures g == 1 && \result == 0; */
int set(void) { g = 1; return 0; }
/*@ assigns \nothing; ensures \result == g; */
int get(void) { return g; }
/*@ assigns g; ensures g == 1 && \result == 1; */
int in_initialiser(void) { g = 0; int x = g + set(); return x; }
/*@ assigns g; ensures g == 1 && \result == 1; */
int in_list(void) { g = 0; int a[2] = { g, set() }; return a[0]; }
/*@ assigns g; ensures g == 1 && \result == 1; */
int own_target(void) { g = 0; g = g + set(); return g; }
/*@ assigns g; ensures g == 1 && \result == 1; */
int in_block(void) { g = 0; return g + ({ set(); 0; }); }
/*@ assigns g; ensures g == 1 && \result == 1; */
int two_calls(void) { g = 0; int r; r = get() + set(); return r; }
/*@ assigns g; ensures g == 1 && \result == 1; */
int beside_increment(void) { g = 0; int y = g + g++; return y; }
