// expect: safe
// flags: --level safety
// A thin contract, a defensive test, a scratch cell, an exit, and loops and recursion with no measure.
#include <stdlib.h>
/*@ assigns \nothing; ensures \result == 0 || \result == 1; */
int coin(unsigned s) { return s % 2; }

/*@ requires \valid(p); assigns *p; ensures *p == 0 && \result == 0; */
int reset(int *p) { if (!p) return -1; *p = 0; return 0; }

/*@ requires \valid(tmp) && 0 <= x < 100; assigns *tmp; ensures \result == 2 * x; */
int twice(int *tmp, int x) { *tmp = x; return *tmp + x; }

int share(int total, int parts) { if (parts <= 0) abort(); return total / parts; }

/*@ assigns \nothing; */
unsigned collatz(unsigned n) { return n <= 1 ? 0 : collatz(n % 2 ? 3 * n + 1 : n / 2); }

/*@ requires x > 0; assigns \nothing; ensures x < 0 ==> \result == 1; */
int hollow(int x) { return 0; }
