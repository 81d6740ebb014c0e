// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: `b[i]` writes past the end of the 5-byte block from line 7
// Wrong: the last write lies past the block.
#include <stdlib.h>
int main(void) {
  char *b = malloc(5);
  if (!b) return 1;
  for (int i = 0; i <= 5; i++) b[i] = 1;
  free(b);
  return 0;
}
