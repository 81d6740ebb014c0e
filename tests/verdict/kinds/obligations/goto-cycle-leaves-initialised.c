// expect: safe
// flags: --level safety
// twin: WRONG
// fails: again
// With WRONG, a turn of the loop that passes outside its braces copies a member that was never written.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct pair { int a, b; };

int again(int n) {
  struct pair kept = { 1, 2 }, other;
  struct pair *p = &kept;
  other.a = 0;
  EITHER(other.b = 0, );
  int sum = 0;
turn:
  /*@ loop invariant p == &kept; loop assigns sum, n, kept, other; */
  while (n > 0) { n--; sum = p->b; if (n % 2) goto out; }
  return sum;
out:
  kept = other;
  goto turn;
}
