// expect: proved
#include <stdlib.h>
struct n { int v; struct n *next; };
struct n *push(struct n *h, int v) {
  struct n *p = malloc(sizeof *p);
  if (!p) return h;
  p->v = v; p->next = h;
  return p;
}
