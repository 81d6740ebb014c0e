// expect: TYPE_PUNNING
// flags: --level safety
// fails: too_far stale_object stale_view written_meanwhile unwritten half_written constant kept early_return
// fails: two_routes forged_bool next_turn through_global compared narrow_frame
// Wrong: each function overruns a view, or relies on an object or a view after the other was written.
#include <stddef.h>
#include <stdint.h>
/*@ requires \valid(p); assigns *p; ensures *p == 1; */
void set(uint8_t *p) { *p = 1; }
/*@ requires \valid(p) && \valid(q); assigns *p, *q; ensures *p == 1 && *q == 2; */
void both(uint8_t *p, int *q) { *p = 1; *q = 2; }
int shared;
/*@ requires \valid_read(p); assigns shared; ensures \result == \old(*p); */
int after_write(const uint8_t *p) { shared = 7; return *p; }
uint8_t *slot;

int too_far(int x) { return ((uint8_t *)&x)[4]; }
/*@ ensures \result == 0; */
int stale_object(void) { int x = 0; set((uint8_t *)&x); return x; }
/*@ ensures \result == 0; */
int stale_view(void) { int x = 0; uint8_t *p = (uint8_t *)&x; x = 1; return *p; }
/*@ requires \valid(a) && \valid(b) && *a == 0; ensures \result == 0; */
int written_meanwhile(int *a, int *b) { uint8_t *p = (uint8_t *)a; *b = 1; return *p; }
int unwritten(void) { int x; return *(uint8_t *)&x; }
int half_written(void) { int x; set((uint8_t *)&x); return x; }
void constant(void) { static const int x = 0; set((uint8_t *)&x); }
/*@ ensures \result == 0; */
int kept(void) { static int x; x = 0; slot = (uint8_t *)&x; *slot = 1; return x; }
/*@ requires \valid(a) && *a == 0; assigns *a; ensures \result == 1 ==> *a == 0; */
int early_return(int *a, int k) { uint8_t *p = (uint8_t *)a; *p = 1; if (k) return 1; *p = 0; return 0; }
/*@ ensures \result == 1; */
int two_routes(void) { int x = 0; both((uint8_t *)&x, &x); return x; }
int forged_bool(void) { _Bool b = 0; *(uint8_t *)&b = 2; return b; }
int next_turn(void) {
  int x = 0; uint8_t first = 0, *p = &first;
  /*@ loop invariant 0 <= i <= 2 && \valid(p) && *p == 0; loop assigns i, p, x; */
  for (int i = 0; i < 2; i++) { if (i == 0) p = (uint8_t *)&x; else x = 1; }
  //@ assert *p == 0;
  return 0;
}
/*@ ensures \result == 0; */
int through_global(void) { shared = 0; return after_write((uint8_t *)&shared); }
/*@ ensures \result == 0; */
int compared(void) { struct { uint8_t b; int i; } s = { 0 }; uint8_t *q = &s.b; return (uint8_t *)&s == q; }
/*@ requires \valid(a); assigns \nothing; */
void narrow_frame(int *a) { set((uint8_t *)a); }
