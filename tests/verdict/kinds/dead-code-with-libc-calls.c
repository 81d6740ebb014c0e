// expect: safe
// flags: --level safety
#include <stdlib.h>
/*@ requires 0 < n < 100; assigns \nothing; */
int f(int n) {
  if (n < 0) abs(n);
  if (n > 200 || n < -200) {
    n = abs(n);
    n = abs(n - 1);
  }
  switch (n) {
    case 300: n = 1;
    case 301: return abs(n);
  }
  //@ loop invariant 0 < n < 100; loop assigns n;
  while (n > 500) n = abs(n - 1);
  return n;
}
