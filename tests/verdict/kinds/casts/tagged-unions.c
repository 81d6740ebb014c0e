// expect: proved
// Each union is read at the member that was last written.
#include <string.h>
struct value { int tag; union { int i; char c; struct { short x, y; } at; char text[4]; } u; };

/*@ requires \valid(p); assigns p->tag, p->u;
    ensures k ==> p->tag == 1 && p->u.i == 5; ensures !k ==> p->tag == 0 && p->u.c == 'a'; */
void make(struct value *p, int k) { if (k) { p->tag = 1; p->u.i = 5; } else { p->tag = 0; p->u.c = 'a'; } }

/*@ requires \valid_read(p); assigns \nothing; ensures \result == (p->tag ? p->u.i : p->u.c); */
int get(const struct value *p) { return p->tag ? p->u.i : p->u.c; }

/*@ requires \valid(p) && p->tag == 0; assigns p->tag, p->u; ensures p->tag == 1 && p->u.i == \old(p->u.c); */
void widen(struct value *p) { p->u.i = p->u.c; p->tag = 1; }

/*@ requires \valid(p); assigns p->u.at.x; ensures p->u.at.x == 1; */
void move(struct value *p) { p->u.at.x = 1; }

/*@ assigns \nothing; ensures \result == 3 + 'a' + 'b'; */
int in_turn(void) {
  struct value v = { 0 };
  v.u.at.y = 2;
  move(&v);
  int sum = v.u.at.x + v.u.at.y;
  make(&v, 0);
  sum += get(&v);
  memcpy(v.u.text, "abc", 4);
  v.u.c = 'b';
  return sum + v.u.c;
}

/*@ assigns \nothing; ensures \result == 9; */
int by_value(void) { union { int i; long l; } u; u.l = 4; long l = u.l; u.i = 5; return (int)l + u.i; }
