// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --want wp
// says: what get() reads of scalar
// says: what second() reads of member.a[1]
// says: what mix() reads of short_by_one
// says: what pop() reads of unpushed
// says: what deep() may read of stored
// says: what relay() reads of relayed
// says: what middle() reads of gap
// says: what bump() reads of bumped
// says: what hold() reads of held
// says: what down() reads of recursed
// says: what as_int() reads of erased
// says: what global() may read of published
/*@ requires \valid_read(p); assigns \nothing; */
int get(const int *p) { return *p; }
/*@ assigns \nothing; */
int f1(int c) { int scalar; if (c) scalar = 1; return get(&scalar); }

struct s { int a[2]; };
/*@ assigns \nothing; */
int second(struct s v) { return v.a[1]; }
/*@ assigns \nothing; */
int f2(int k) { struct s member; member.a[0] = 1; if (k) member.a[1] = 2; return second(member); }

/*@ requires \valid_read(a + (0 .. n - 1)) && n >= 0; assigns \nothing; */
unsigned mix(const int *a, int n) {
  unsigned s = 0;
  /*@ loop invariant 0 <= i <= n; loop assigns i, s; loop variant n - i; */
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}
/*@ assigns \nothing; */
unsigned f3(void) { int short_by_one[3]; short_by_one[0] = short_by_one[1] = 0; return mix(short_by_one, 3); }

struct stack { int top, data[8]; };
/*@ requires \valid(s) && 0 < s->top <= 8; assigns s->top; */
int pop(struct stack *s) { s->top--; return s->data[s->top]; }
/*@ assigns \nothing; */
int f4(void) { struct stack unpushed; unpushed.top = 1; unpushed.data[1] = 0; return pop(&unpushed); }

struct view { int *cells; };
/*@ requires \valid_read(v) && \valid_read(v->cells + 1); assigns \nothing; */
int deep(const struct view *v) { return v->cells[1]; }
/*@ assigns \nothing; */
int f5(void) { int stored[2]; struct view v = {stored}; stored[0] = 4; return deep(&v); }

/*@ requires \valid(p); assigns \nothing; */
int relay(int *p) { return get(p); }
/*@ assigns \nothing; */
int f6(void) { int relayed; return relay(&relayed); }

/*@ requires \valid_read(p) && \valid_read(p + 2) && 0 <= i <= 2; assigns \nothing; */
int middle(const int *p, int i) { return p[i]; }
/*@ assigns \nothing; */
int f7(void) { int gap[3]; gap[0] = gap[2] = 0; return middle(gap, 1); }

/*@ requires \valid(p); assigns *p; */
void bump(unsigned *p, int c) { if (c) *p = 0; ++*p; }
/*@ assigns \nothing; */
void f8(int c) { unsigned bumped; bump(&bumped, c); }

/*@ requires \valid(p); assigns \nothing; */
int hold(int *p) { struct view v; v.cells = p; return *v.cells; }
/*@ assigns \nothing; */
int f9(void) { int held; return hold(&held); }

/*@ requires \valid(p) && n >= 0; decreases n; assigns \nothing; */
int down(int *p, int n) { return n ? down(p, n - 1) : *p; }
/*@ assigns \nothing; */
int f10(void) { int recursed; return down(&recursed, 2); }

/*@ requires \valid((int *)p); assigns \nothing; */
int as_int(void *p) { int *q = p; return *q; }
/*@ assigns \nothing; */
int f11(void) { int erased; return as_int(&erased); }

int *shared;
/*@ requires \valid(shared); assigns \nothing; */
int global(void) { return *shared; }
/*@ assigns shared; */
int f12(void) { int published; shared = &published; int r = global(); shared = 0; return r; }
