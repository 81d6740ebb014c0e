#include <string.h>
#define SIZE 8

struct point { int x; int y; };
typedef struct point point_t;
enum mode { IDLE, BUSY = 4 };

int tab[SIZE];
int calls = 3;
int unrelated;
point_t origin = { 1, 2 };
volatile int input;

/*@ predicate small(integer v) = 0 <= v < 100;
    predicate all_small(int *a, integer n) = \forall integer k; 0 <= k < n ==> small(a[k]);
    predicate other(integer v) = v > 0;
    lemma small_zero: small(0); */

/*@ assigns calls; */
void count(void) { calls = 1; }

/*@ requires size: 0 <= n <= SIZE;
    requires \valid(a + (0 .. n - 1));
    assigns a[0 .. n - 1], calls;
    ensures cleared: all_small(a, n); */
void clear(int *a, int n) {
  count();
  /*@ loop invariant bounds: 0 <= i <= n;
      loop assigns i, a[0 .. n - 1];
      loop variant n - i; */
  for (int i = 0; i < n; i++) {
    int zero = 0;
    a[i] = zero;
  }
}

int get(int j) {
  return tab[j];
}

int twice(int v) { return v + v; }

int never_called(int d) {
  return 100 / d + get(0);
}

int main(void) {
  int (*apply)(int) = twice;
  memset(tab, 0, sizeof tab);
  clear(tab, SIZE);
  int first = get(2);
  int j = input ? 5 : 8;
  int second = get(j);
  if (first > 0) first = twice(1);
  return apply(21) + second;
}
