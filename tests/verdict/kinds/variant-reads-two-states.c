// expect: proved
// twin: WRONG
// With WRONG, the loop never ends, and its variant is constant.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ logic integer room{L}(int *used) = 10 - *used; */

/*@ requires \valid(used) && 0 <= *used <= 10;
    assigns *used;
    ensures *used == 10; */
void fill(int *used) {
  /*@ loop invariant 0 <= *used <= 10;
      loop assigns *used;
      loop variant EITHER(room(used), \abs(*used + room(used) - 10)); */
  while (*used < 10) *used = EITHER(*used + 1, *used == 0);
}
