#include "ring.h"

int cells[CAPACITY];

int advance(int at) { return at == LAST ? 0 : at + 1; }

/*@ requires 0 <= at < LAST - 1;
    assigns \nothing;
    ensures \result == at + 2; */
int skip(int at) { return advance(advance(at)); }

/*@ assigns cells[0 .. LAST];
    ensures \forall integer k; 0 <= k <= LAST ==> cells[k] == 0; */
void clear(void) {
  for (int i = 0; i <= LAST; i++) cells[i] = 0;
}

int peek(int at) {
  return cells[at];
}
