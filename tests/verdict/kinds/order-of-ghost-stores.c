// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, either call may come last.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
//@ ghost int last;

/*@ assigns last; ensures last == 1 && \result == 0; */
static int a(void) { /*@ ghost last = 1; */ return 0; }

/*@ assigns last; ensures last == 2 && \result == 0; */
static int b(void) { /*@ ghost last = 2; */ return 0; }

int f(void) {
  int first = a();
  int sum = EITHER(first, a()) + b();
  //@ assert last == 2;
  return sum;
}
