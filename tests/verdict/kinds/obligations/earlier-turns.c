// expect: safe
// flags: --level safety
// twin: WRONG
// fails: in_a_copy in_a_callee two_members writes_a_constant as_bool
// With WRONG, a pointer outlives a turn of its loop, or breaks a rule that no value shows.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct box { int *p; };

int in_a_copy(void) {
  int outer = 1, sum = 0;
  struct box kept = {&outer};
  /*@ loop invariant 0 <= i <= 2; loop assigns i, sum, kept.p; */
  for (int i = 0; i < 2; i++) {
    int inner = 2;
    struct box copy = kept;
    if (copy.p == &inner) sum = *copy.p;
    kept.p = EITHER(&outer, &inner);
  }
  return sum;
}

static int *last;
/*@ requires \valid(q); assigns \nothing; */
static int read_if_same(int *q) { return last == q ? *q : 0; }
int in_a_callee(void) {
  int sum = 0;
  last = 0;
  /*@ loop invariant 0 <= i <= 2; loop assigns i, sum, last; */
  for (int i = 0; i < 2; i++) {
    int inner = 2;
    sum = read_if_same(&inner);
    last = EITHER(0, &inner);
  }
  last = 0;
  return sum;
}

/*@ requires \valid_read(b) && \valid_read(b->p) && \initialized(b->p); assigns \nothing; */
static int open_box(const struct box *b) { return *b->p; }
int set_in_each_turn(void) {
  int sum = 0;
  struct box kept;
  /*@ loop invariant 0 <= i <= 2; loop assigns i, sum, kept.p; */
  for (int i = 0; i < 2; i++) {
    int inner = 2;
    kept.p = &inner;
    sum = open_box(&kept);
  }
  return sum;
}

struct pair { char a[2], b[2]; };
/*@ requires \base_addr(from) == \base_addr(to) && 0 <= to - from <= 2; assigns \nothing; */
static long two_members(const char *from, const char *to) { return to - from; }
long distance(void) { struct pair v = {{0}, {0}}; return two_members(v.a, EITHER(v.a + 2, v.b)); }

/*@ requires \valid((int *)p); assigns *p; */
static void set(const int *EITHER(, restrict) p) { *(int *)p = 1; }
int writes_a_constant(void) { int x = 0; set(&x); return x; }

union flag { _Bool is_set; unsigned char raw; };
int as_bool(unsigned char c) { union flag u = {0}; int a[2] = {0}; u.raw = c; EITHER(u.is_set = c, ); return a[u.is_set]; }
