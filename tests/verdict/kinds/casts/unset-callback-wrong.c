// expect: INDIRECT_CALL
// flags: --level safety
// fails: unknown inverted one_of_two set_later
// Wrong: each may call through a pointer that nothing is known of.
#include <stddef.h>
struct port { int level; void (*on_change)(struct port *); };
/*@ requires \valid(p); */
void unknown(struct port *p) { if (p->on_change != NULL) p->on_change(p); }
/*@ requires \valid(p) && p->on_change == \null; */
void inverted(struct port *p) { if (p->on_change == NULL) p->on_change(p); }
/*@ requires \valid(p) && \valid(q) && p->on_change == \null; */
void one_of_two(struct port *p, struct port *q) { if (p->on_change) p->on_change(p); if (q->on_change) q->on_change(q); }
/*@ requires \valid(p) && \valid(q) && p->on_change == \null; */
void set_later(struct port *p, struct port *q) { *p = *q; if (p->on_change) p->on_change(p); }
