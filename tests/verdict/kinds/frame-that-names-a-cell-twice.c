// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the written cell is said to be unchanged.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
static int ring[4];

//@ assigns { ring[EITHER(k, k % 4)] | integer k; 0 <= k < 2 };
void put(void) { ring[0] = 7; }

void f(void) {
  ring[0] = ring[3] = 1;
  put();
  //@ assert ring[EITHER(3, 0)] == 1;
}
