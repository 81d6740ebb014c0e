// expect: safe
// flags: --level safety
// twin: WRONG
// fails: swapped stepped
// With WRONG, the predicate is claimed of a state in which it is false.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int g;
/*@ inductive zero_in_one{A, B}(int *p) {
      case first{L1, L2}: \forall int *p; \at(*p, L1) == 0 ==> zero_in_one{L1, L2}(p);
      case swap{L1, L2}: \forall int *p; zero_in_one{L2, L1}(p) ==> zero_in_one{L1, L2}(p);
    }
    inductive same{A, B}(int *p) {
      case equal{L1, L2}: \forall int *p; \at(*p, L1) == \at(*p, L2) ==> same{L1, L2}(p);
      case chain{L1, L2, L3}: \forall int *p; same{L1, L2}(p) && same{L2, L3}(p) ==> same{L1, L3}(p);
    }
    inductive was_zero{A, B}(integer n) {
      case base{L1, L2}: \at(g, L1) == 0 ==> was_zero{L1, L2}(0);
      case step{L1, L2}: \forall integer n; was_zero{L2, L2}(n) ==> was_zero{L1, L2}(n + 1);
    } */

/*@ requires \valid(p) && *p == 0; */
void swapped(int *p) {
  //@ assert same{Pre, Here}(p);
  *p = 1;
  //@ assert zero_in_one{Pre, Here}(p);
  //@ assert zero_in_one{Here, EITHER(Pre, Here)}(p);
}

/*@ requires g == 0; */
void stepped(void) {
  g = 1;
  //@ assert was_zero{Pre, Pre}(0);
  //@ assert was_zero{Here, EITHER(Pre, Here)}(1);
}
