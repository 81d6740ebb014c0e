// expect: safe_from_entry
// flags: --level program --timeout 0.3
// Right: each node is freed once.
#include <stdlib.h>
#include "__fc_builtin.h"
struct node { struct node *next; };
static void push(struct node **l) { struct node *n = malloc(sizeof *n); if (n) { n->next = *l; *l = n; } }
void drop(struct node **l, struct node *e) { if (!*l || !e) return; if (*l == e) *l = e->next; free(e); }
void clear(struct node *l) { struct node *e = l; while (e) { struct node *n; n = e->next; free(e); e = n; } }
int main(void) {
  struct node *l = 0;
  int count = Frama_C_interval(0, 4);
  for (int i = 0; i < count; i++) push(&l);
  if (l) drop(&l, l);
  clear(l);
  return 0;
}
