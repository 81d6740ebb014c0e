// expect: safe_from_entry
// flags: --level program --timeout 0.3
// Right: the list has at most three nodes.
#include <stdlib.h>
#include "__fc_builtin.h"
struct node { struct node *next; };
static void push(struct node **l) { struct node *n = malloc(sizeof *n); if (n) { n->next = *l; *l = n; } }
static void pop(struct node **l) { struct node *n = *l; if (n) { *l = n->next; free(n); } }
static void clear(struct node *l) { while (l) { struct node *n = l->next; free(l); l = n; } }
int main(void) {
  struct node *l = 0;
  int count = Frama_C_interval(0, 3);
  for (int i = 0; i < count; i++) push(&l);
  pop(&l);
  clear(l);
  return 0;
}
