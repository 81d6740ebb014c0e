// expect: TYPE_PUNNING
// flags: --want wp
// fails: in_memory by_value same_type by_frame by_address by_libc in_loop narrow_frame nested in_array
// fails: initialised from_call address_of two_names
// Wrong: each function relies on a member after another was written.
#include <string.h>
union word { int i, j; short s; char text[4]; union { char a; int b; } in; union word *next; };
/*@ requires \valid(p); assigns p->s; ensures p->s == 1; */
void poke(union word *p) { p->s = 1; }
/*@ requires \valid(p); assigns *p; ensures *p == 1; */
void set(short *p) { *p = 1; }
/*@ assigns \nothing; ensures \result == 1; */
short one(void) { return 1; }

/*@ requires \valid(p); assigns *p; ensures p->i == 0; */
void in_memory(union word *p) { p->i = 0; p->s = 1; }
/*@ assigns \nothing; ensures \result == 0; */
int by_value(void) { union word w; w.i = 0; w.s = 1; return w.i; }
/*@ assigns \nothing; ensures \result == 0; */
int same_type(void) { union word w; w.i = 0; w.j = 1; return w.i; }
/*@ requires \valid(p); assigns *p; ensures p->i == 0; */
void by_frame(union word *p) { p->i = 0; poke(p); }
/*@ requires \valid(p); assigns *p; ensures p->i == 0; */
void by_address(union word *p) { p->i = 0; set(&p->s); }
/*@ requires \valid(p); assigns *p; ensures p->i == 0; */
void by_libc(union word *p) { p->i = 0; memset(p->text, 1, 1); }
/*@ requires \valid(p); assigns *p; ensures p->i == 0; */
void in_loop(union word *p) {
  p->i = 0;
  /*@ loop invariant 0 <= k <= 1; loop assigns k, p->s; loop variant 1 - k; */
  for (int k = 0; k < 1; k++) p->s = 1;
}
/*@ requires \valid(p); assigns p->s; ensures p->s == 1 && p->i == \old(p->i); */
void narrow_frame(union word *p) { p->s = 1; }
/*@ requires \valid(p); assigns *p; ensures p->in.b == 0; */
void nested(union word *p) { p->in.b = 0; p->in.a = 1; }
/*@ requires \valid(p + (0 .. 1)) && 0 <= k <= 1; assigns p[0 .. 1]; ensures p[1].i == 0; */
void in_array(union word *p, int k) { p[1].i = 0; p[k].text[0] = 1; }
/*@ assigns \nothing; ensures \result == 0; */
int initialised(void) { union word w = { .s = 1 }; return w.i; }
/*@ requires \valid(p); assigns *p; ensures p->i == 0; */
void from_call(union word *p) { p->i = 0; p->s = one(); }
/*@ requires \valid(p); assigns \nothing; ensures \result == &p->s; */
short *address_of(union word *p) { return &p->s; }
/*@ requires \valid(p); assigns *p; ensures p->i == 0; */
void two_names(union word *p) { short *s = &p->s; p->i = 0; *s = 1; }
