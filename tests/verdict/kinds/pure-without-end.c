// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, a compiler drops the call that never ends, and the division is reached with an even number.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ assigns \nothing;
    ensures x % 2 == 1; */
EITHER(, __attribute__((pure))) static int wait_for_one(unsigned x) {
  /*@ loop invariant x % 2 == \at(x, Pre) % 2;
      loop assigns x; */
  while (x != 1) x += 2;
  return 0;
}

int f(unsigned x) {
  wait_for_one(x);
  return 10 / (int)(x % 2);
}
