// expect: proved
/*@ requires \valid(o); assigns *o; ensures \result == 0 || \result == 1; ensures \result == 1 <==> x > 0;
    ensures \result == 1 ==> *o == x; */
int parse(int x, int *o) { if (x <= 0) return 0; *o = x; return 1; }
/*@ assigns \nothing; ensures \result == (x > 0 ? x : 0); */
int use(int x) { int v; if (parse(x, &v)) return v; return 0; }

/*@ requires \valid(o); assigns *o; ensures x > 0 ==> \result == 0 && *o == x; ensures x <= 0 ==> \result == -1; */
int relay(int x, int *o) { if (!parse(x, o)) return -1; return 0; }
/*@ requires \valid_read(p); assigns \nothing; ensures \result == *p; */
int get(const int *p) { return *p; }
/*@ assigns \nothing; ensures \result >= 0; */
int relayed(int x) { int v; if (relay(x, &v) != 0) return 0; return get(&v); }

struct counter { int count, limit, unused; };
/*@ requires \valid(c); assigns c->count, c->limit; ensures c->count == 0 && c->limit == limit; */
void start(struct counter *c, int limit) { c->count = 0; c->limit = limit; }
/*@ requires \valid(c); assigns c->count; ensures c->count == \old(c->count + (c->count < c->limit ? 1 : 0)); */
void tick(struct counter *c) { if (c->count < c->limit) c->count++; }
/*@ assigns \nothing; ensures \result == 2; */
int twice(void) { struct counter c; start(&c, 5); tick(&c); tick(&c); return c.count; }

struct stack { int top, data[8]; };
/*@ requires \valid(s) && 0 <= s->top < 8; assigns s->top, s->data[s->top];
    ensures s->top == \old(s->top) + 1 && s->data[\old(s->top)] == v; */
void push(struct stack *s, int v) { s->data[s->top++] = v; }
/*@ requires \valid(s) && 0 < s->top <= 8; assigns s->top;
    ensures s->top == \old(s->top) - 1 && \result == s->data[s->top]; */
int pop(struct stack *s) { s->top--; return s->data[s->top]; }
/*@ assigns \nothing; ensures \result == 1; */
int stacked(void) { struct stack s; s.top = 0; push(&s, 1); push(&s, 2); pop(&s); return pop(&s); }

struct view { int *cells; };
/*@ requires \valid_read(v) && \valid_read(v->cells + 1); assigns \nothing; ensures \result == v->cells[1]; */
int second(const struct view *v) { return v->cells[1]; }
/*@ assigns \nothing; ensures \result == 4; */
int viewed(void) { int t[3]; struct view v; v.cells = t; t[1] = 4; return second(&v); }

/*@ assigns \nothing; ensures \result == 1; */
int by_stored_pointer(void) { int x, *p, **pp = &p; *pp = &x; *p = 1; return **pp; }
/*@ requires \valid_read(q); assigns \nothing; ensures \result == (c ? 1 : *q); */
int own_or_given(int c, const int *q) { int x; if (c) { x = 1; q = &x; } return *q; }
