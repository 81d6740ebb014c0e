// expect: proved
struct queue { int cells[4]; int count; };
/*@ assigns \nothing; ensures \result == x; */
int same(int x) { return x; }
/*@ requires \valid(q) && 0 <= q->count < 4 && 0 <= v < 9; assigns q->cells[q->count], q->count;
    ensures q->count == \old(q->count) + 1 && q->cells[\old(q->count)] == 2 * v; */
void push(struct queue *q, int v) { int w = same(v) + same(v); q->cells[q->count++] = w; }
/*@ requires \valid(to) && \valid_read(from); assigns *to; ensures *to == \old(*from); */
void copy(char *to, const char *from) { *to++ = *from++; }
