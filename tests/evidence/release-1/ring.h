#define SLOTS 8
struct ring { int cells[SLOTS]; unsigned used; };
/*@ predicate has_room(struct ring *r) = \valid(r) && r->used < SLOTS; */
