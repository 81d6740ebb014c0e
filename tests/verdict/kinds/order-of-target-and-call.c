// expect: UNSEQUENCED_ACCESS
// flags: --level safety --want wp
// fails: by_index by_pointer by_member with_argument through_pointer converted tested chosen looped listed called
// Wrong: GCC reads the operand before the call, and Frama-C after it.
struct queue { unsigned char size; int items[256]; };
unsigned char at;
int cells[256], *cursor;
long wide[256];
/*@ assigns at, cursor; ensures \valid(cursor); */
int next(void) { cursor = &cells[++at]; return 1; }
/*@ requires \valid(q); assigns q->size; */
int grow(struct queue *q) { return ++q->size; }
/*@ assigns at; */
int skip(int n) { at = n; return n; }
/*@ assigns \nothing; */
int first(int a, int b) { return a; }

void by_index(void) { cells[at] = next(); }
void by_pointer(void) { *cursor = next(); }
/*@ requires \valid(q); */
void by_member(struct queue *q) { q->items[q->size] = grow(q); }
void with_argument(unsigned char n) { cells[at] = skip(n++); }
void through_pointer(void) { int (*f)(void) = next; cells[at] = f(); }
void converted(void) { wide[at] = next(); }
int tested(void) { if (at == next()) return 1; return 0; }
int chosen(void) { switch (at ^ next()) { case 0: return 1; } return 0; }
int looped(void) { while (cells[at] == next()) break; return 0; }
int listed(void) { int pair[2] = { at, next() }; return pair[0]; }
int called(void) { int r = first(at, next()); return r; }
