// expect: proved
// twin: WRONG
// function: f
// With WRONG, a definition that nothing uses contradicts itself, and WP assumes it with its axiomatic.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ axiomatic Both {
      logic integer same(integer n) = n;
      logic integer other(integer n) = EITHER(n, other(n)) + 1;
    } */

/*@ assigns \nothing;
    ensures \result == same(x); */
int f(int x) { return x; }
