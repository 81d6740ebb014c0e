// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the call may come before the store that it requires.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int ready;

/*@ requires ready == 1;
    assigns \nothing;
    ensures \result == 0; */
static int use(void) { return 0; }

int f(void) {
  ready = EITHER(1, 0);
  return EITHER(1, (ready = 1)) + use();
}
