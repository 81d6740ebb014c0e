// expect: safe
// flags: --level safety
#include <stddef.h>
struct port { int level; void (*on_change)(struct port *); };
/*@ requires \valid(p) && p->on_change == \null; assigns p->level; ensures p->level == 1; */
void raise_level(struct port *p) { p->level = 1; if (p->on_change != NULL) p->on_change(p); }
