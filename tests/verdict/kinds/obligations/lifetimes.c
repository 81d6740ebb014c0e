// expect: safe
// flags: --level safety
// twin: WRONG
// fails: no_frame in_new_block copied_by_callee next_turn stored_after_free
// Nothing is used after its end. With WRONG, each function keeps or uses an address too long.
#include <stdlib.h>
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct node { int *value; };
int lasting, *current, *last;

/*@ requires \valid(n); */
void attach(struct node *n, int *p) { n->value = p; }
/*@ requires \valid(n); */
void no_frame(struct node *n) { int x = 0; attach(n, EITHER(&lasting, &x)); }

/*@ assigns \nothing; allocates \result; */
struct node *wrap(int *p) { struct node *n = malloc(sizeof *n); if (n) n->value = p; return n; }
struct node *in_new_block(void) { int x = 0; return wrap(EITHER(&lasting, &x)); }

/*@ assigns last; ensures last == current; */
void note(void) { last = current; }
void copied_by_callee(void) { int x = 1; current = &x; note(); current = 0; EITHER(last = 0, ); }

/*@ requires \valid_read(k + (0 .. 9)); */
int next_turn(const int *k) {
  int *p = 0, r = k[5];
  /*@ loop invariant 0 <= i <= 2; loop assigns i, p, r; */
  for (int i = 0; i < 2; i++) { int x = i; EITHER(p = &x, ); if (p == &x) r = *p; p = &x; }
  return r;
}

/*@ requires \freeable(p); assigns \nothing; frees p; ensures now == 0 ==> \freeable(p); */
int drop(int *p, int now) { if (now) free(p); return 1; }
/*@ requires \valid_read(k + (0 .. 9)); */
void stored_after_free(const int *k) { int *p = malloc(sizeof *p), now = k[5]; if (p) *p = drop(p, EITHER(0, now)); }
