// expect: safe
// flags: --level safety
// twin: WRONG
// says: the recursion of r
// With WRONG, WP would lose the third state.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ logic integer r{A, B, C}(int *p, integer n) =
      n > 0 ? r{EITHER(A, B), EITHER(B, C), EITHER(C, A)}(p, n - 1) : \at(*p, A); */

/*@ requires \valid(p) && *p == 0; */
void f(int *p) {
  *p = 1;
middle:
  *p = 2;
  //@ assert r{Pre, middle, Here}(p, 2) == r{Pre, middle, Pre}(p, 2);
}
