// expect: ANNOTATION_IGNORED
struct box { int size; };
/*@ type invariant sane(struct box b) = b.size >= 0; */
/*@ requires \valid(b); assigns b->size; ensures b->size == -1; */
void f(struct box *b) { b->size = -1; }
