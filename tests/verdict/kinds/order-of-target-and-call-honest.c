// expect: safe
// flags: --level safety
struct queue { unsigned char size; int last; };
unsigned char at;
int cells[256];
/*@ assigns at; */
int next(void) { return ++at; }
/*@ requires \valid(q); assigns q->size; */
int grow(struct queue *q) { return ++q->size; }

void by_local(void) { unsigned char was = at; cells[was] = next(); }
void in_two_steps(void) { int value = next(); cells[at] = value; }
void overwritten(void) { at = next(); }
/*@ requires \valid(q); */
void beside(struct queue *q) { q->last = grow(q); }
