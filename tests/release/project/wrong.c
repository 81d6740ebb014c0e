#include <stdlib.h>
int table[4], total;
/*@ predicate small(integer n) = 0 <= n <= 4;
    lemma zero_is_small: small(0); */
/*@ requires small(j);
    assigns \nothing;
    ensures same: \result == table[j]; */
int get(int j) {
  return table[j];
}
/*@ requires small(n);
    assigns total;
    ensures total == 0; */
int pick(int n) {
  total = 0;
  /*@ loop invariant 0 <= i <= n;
      loop assigns i;
      loop variant n - i; */
  for (int i = 0; i < n; i++) get(i);
  return get(abs(n));
}
/*@ assigns \nothing; */
int sense(void);
int main(void) {
  return pick(sense() ? 1 : 4);
}
