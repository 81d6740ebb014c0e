// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED|UNPROVED_ASSUMPTION|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// says: after it was freed
// Wrong: if only the second allocation fails, the first node is freed twice.
#include <stdlib.h>
#include "__fc_builtin.h"
struct node { struct node *next; };
static void clear(struct node *l) { while (l) { struct node *n = l->next; free(l); l = n; } }
int main(void) {
  struct node *l = 0;
  int count = Frama_C_interval(0, 3);
  for (int i = 0; i < count; i++) {
    struct node *n = malloc(sizeof *n);
    if (!n) { clear(l); break; }
    n->next = l;
    l = n;
  }
  clear(l);
  return 0;
}
