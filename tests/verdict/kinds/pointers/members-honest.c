// expect: proved
// Pointers that are taken from a member or a row, and stay inside it.
#include <string.h>
struct rec { char name[4]; char code[6]; int id; int cells[3]; };
struct span { char *data; int size; };
struct node { struct rec *rec; };
struct packet { int size; char tail[]; };

/*@ requires \valid(r) && 0 <= i < 4; ensures r->id == \old(r->id); */
void indexed(struct rec *r, int i) { char *p = r->name; p[i] = 'x'; }

/*@ requires 0 <= n && \valid(p + (0 .. n - 1)); assigns p[0 .. n - 1]; ensures n > 0 ==> p[n - 1] == 0; */
void fill(char *p, int n) {
  /*@ loop invariant 0 <= i <= n && (i > 0 ==> p[i - 1] == 0); loop assigns i, p[0 .. n - 1]; loop variant n - i; */
  for (int i = 0; i < n; i++) p[i] = 0;
}

/*@ requires \valid(r) && 0 <= k <= 6; */
void passed(struct rec *r, int k) { fill(r->name, 4); fill(r->code + k, 6 - k); fill(&r->code[2], 4); }

/*@ requires \valid(r); */
void reused(struct rec *r) { char *p = r->name; p[3] = 0; p = r->code; char *q = p + 2; q[3] = 0; }

/*@ requires \valid(r) && \valid(other + (0 .. 3)); */
void either(struct rec *r, char *other, int c) { if (c == 1) other = r->name; else if (c) other = r->code; other[3] = 0; }

/*@ requires \valid(r); */
void walked(struct rec *r) {
  /*@ loop invariant \base_addr(p) == \base_addr(r) && &r->cells[0] <= p <= &r->cells[3];
      loop assigns p, r->cells[0 .. 2]; loop variant &r->cells[3] - p; */
  for (int *p = r->cells; p < r->cells + 3; p++) *p = 0;
}

int grid[3][4];

void rows(void) {
  int *row;
  /*@ loop invariant 0 <= i <= 3; loop assigns i, row, grid[0 .. 2][3]; loop variant 3 - i; */
  for (int i = 0; i < 3; i++) { row = grid[i]; row[3] = 0; }
  /*@ loop invariant 0 <= j <= 3; loop assigns j, grid[0 .. 2][3]; loop variant 3 - j; */
  for (int j = 0; j < 3; j++) { int *inner = grid[j]; inner[3] = 0; }
}

/*@ requires \valid_read(s) && 0 < s->size && \valid(s->data + (0 .. s->size - 1)); assigns s->data[s->size - 1];
    ensures s->data[s->size - 1] == 0; */
void last(const struct span *s) { s->data[s->size - 1] = 0; }

/*@ requires \valid(r); */
void stored(struct rec *r) { struct span a = {r->name, 4}; last(&a); struct span b = {r->code, 6}; last(&b); }

/*@ requires \valid(r); assigns \nothing; ensures \result == &r->name[0] && \valid(\result + (0 .. 3)); */
char *name_of(struct rec *r) { return r->name; }

/*@ requires \valid(r); */
void returned(struct rec *r) { name_of(r)[3] = 0; }

/*@ requires \valid(n) && \valid(n->rec); */
void behind_a_pointer(struct node *n) { char *p = n->rec->code; p[5] = 0; }

/*@ requires \valid_read(r) && valid_read_string(&r->name[0]); assigns \nothing; */
size_t a_string(const struct rec *r) { return strlen(r->name); }

/*@ requires \valid(r) && valid_read_string(s) && \valid_read(s + (0 .. 3)) && \separated(r, s + (0 .. 3)); */
void copied(struct rec *r, const char *s) { memcpy(r->name, s, 4); memset(r->code, 0, sizeof r->code); }

/*@ requires 0 < n && \valid(&p->tail[0] + (0 .. n - 1)); */
void flexible(struct packet *p, int n) { char *t = p->tail; t[n - 1] = 0; }
