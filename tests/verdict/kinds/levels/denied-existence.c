// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, n may be 0. The assertion is true.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
const int t[4] = {1, 2, 3, 4};
volatile unsigned in;

int main(void) {
  int n = in % 5;
  //@ assert !(\exists integer k; 0 <= k < n && t[k] == n + 1);
  return 10 / (n + EITHER(1, 0));
}
