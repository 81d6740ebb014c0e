// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: direct + i is inside r->name
// says: all that fill may touch is inside r->name
// says: all that memset may touch is inside r->name
// says: reused + 4 is inside r->code or r->name
// says: copy + 4 is inside r->code or r->name
// says: row + 4 is inside grid[i]
// says: flat + 5 is inside grid[0]
// says: single + 1 is inside r->x
// says: all that last may touch is inside r->code
// says: own + i is inside v.a
// says: got + 4 is inside r->name
// says: all that the postcondition makes valid is inside r->name
// says: tied + 4 is inside r->name
// says: s->data + 4 is inside r->name
// says: both sides of a - b are in one array
// says: item + 2 is inside t->items
// says: back + -1 is inside r->code
// says: all that strlen may touch is inside r->code
// Wrong: each pointer leaves the member or the row that it was taken from, and stays in the block.
#include <string.h>
struct rec { char name[4]; char code[6]; int x, y; };
struct span { char *data; int size; };
struct table { struct { int v[1]; } items[2]; int count; };
int grid[3][4];

/*@ requires \valid(r) && 0 <= i <= 4; */
void by_variable(struct rec *r, int i) { char *direct = r->name; direct[i] = 0; }

/*@ requires 0 < n && \valid(p + (0 .. n - 1)); assigns p[n - 1]; */
void fill(char *p, int n) { p[n - 1] = 0; }

/*@ requires \valid(r); */
void by_callee(struct rec *r) { fill(r->name, 5); }

/*@ requires \valid(r); */
void by_libc(struct rec *r) { memset(r->name, 0, 5); }

/*@ requires \valid(r); */
void into_another_origin(struct rec *r) { char *reused = r->code; *reused = 0; reused = r->name; reused[4] = 0; }

/*@ requires \valid(r); */
void one_branch(struct rec *r, int c) { char *p = c ? r->name : r->code; char *copy = p; copy[4] = 0; }

void by_row(void) {
  /*@ loop invariant 0 <= i <= 2; loop assigns i, grid[0 .. 2][0 .. 3]; loop variant 2 - i; */
  for (int i = 0; i < 2; i++) { int *row = grid[i]; row[4] = 0; }
}

int flattened(void) { int *flat = &grid[0][0]; return flat[5]; }

/*@ requires \valid(r); */
int next_member(struct rec *r) { int *single = &r->x; return single[1]; }

/*@ requires \valid_read(s) && 0 < s->size && \valid(s->data + (0 .. s->size - 1)); assigns s->data[s->size - 1]; */
void last(const struct span *s) { s->data[s->size - 1] = 0; }

/*@ requires \valid(r); */
void by_stored_pointer(struct rec *r) { struct span a = {r->code, 7}; last(&a); }

/*@ requires \valid(r); assigns \nothing; ensures \result == &r->name[0]; */
char *name_of(struct rec *r) { return r->name; }

/*@ requires \valid(r); */
void by_result(struct rec *r) { char *got = name_of(r); got[4] = 0; }

/*@ requires \valid(r); assigns \nothing; ensures \valid(\result + (0 .. 4)); */
char *by_promise(struct rec *r) { return r->name; }

/*@ requires \valid(r) && tied == &r->name[0]; */
void by_precondition(struct rec *r, char *tied) { tied[4] = 0; }

/*@ requires \valid(r) && \valid(s) && \separated(r, s); */
void by_member(struct rec *r, struct span *s) { s->data = r->name; s->data[4] = 0; }

/*@ requires \valid(r); */
long between_members(struct rec *r) { char *a = r->code + 1, *b = r->name; return a - b; }

/*@ requires \valid(t); */
int member_of_an_overrun(struct table *t) { __typeof__(t->items[0]) *item = t->items; int *v = item[2].v; return *v; }

/*@ requires \valid(r); */
char backwards(struct rec *r) { char *back = r->code; return back[-1]; }

/*@ requires \valid(r) && valid_read_string(s) && s == &r->code[0]; */
size_t unterminated(struct rec *r, const char *s) { return strlen(s); }

/*@ requires 0 <= i <= 3; assigns \nothing; */
int of_a_local(int i) { struct { int a[2]; short b, c; } v = {{0, 0}, 1, 2}; int *own = v.a; own[i] = 7; return 0; }
