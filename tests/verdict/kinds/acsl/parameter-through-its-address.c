// expect: safe
// flags: --level safety
// twin: WRONG
// fails: next member
// With WRONG, the function would be proved of the last value, and its caller assume the first.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct pair { int a, b; };

/*@ requires x < 100; assigns \nothing; ensures \result == EITHER(x + 1, *&x); */
int next(int x) { x++; return x; }

/*@ requires s.a < 100; assigns \nothing; ensures \result == EITHER(s.a + 1, (&s)->a) && sizeof(s) > 0; */
int member(struct pair s) { s.a++; return s.a; }
