// expect: safe
// flags: --level safety
// twin: WRONG
// fails: f
// With WRONG, a lemma about the heap is used where its global is not in the heap.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int g, k, j;
/*@ predicate same{A, B} = \forall int *p; \at(*p, A) == \at(*p, B);
    logic integer zero(integer n) = n <= 0 ? 0 : zero(n - 1) + 1;
    predicate kept{A, B}(integer n) = n <= 0 ? \at(k, A) == \at(k, B) && \at(g, A) == \at(g, B) : kept{A, B}(n - 1);
    lemma apart{L}: \separated(&g, &k);
    lemma keeps{A, B}: \forall integer n; n == -1000 && zero(n) == 0 && same{A, B} ==> kept{A, B}(n); */

/*@ requires g == 1 && \separated(&k, &j);
    ensures EITHER(g == 2, (zero(-1000) == 0 && kept{Pre, Here}(-1000))); */
void f(void) { g = 2; }
