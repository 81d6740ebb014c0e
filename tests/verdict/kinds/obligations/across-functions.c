// expect: safe
// flags: --level safety
// twin: WRONG
// fails: passes_member calls_it_valid apart_from_global leaves replaces
// With WRONG, each case fails.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stdio.h>
#include <stdlib.h>
union { int i; short s; } both;
short other;
/*@ requires \valid(p); assigns *p, both; */
static int divides(short *p) { both.i = 1; *p = 0; return 1; }
int passes_member(void) { return divides(EITHER(&other, &both.s)); }

struct { const int key; int value; } pair = {1, 2};
void calls_it_valid(void) { /*@ assert \valid(EITHER(&pair.value, &pair.key)); */ }

int global;
/*@ predicate apart(int *p) = \separated(p, &global); */
/*@ requires \valid(p) && EITHER(apart(p), \true); ensures apart(p); */
void apart_from_global(int *p) {}

/*@ EITHER(exits \exit_status == 0, ensures \true); */
static void stops(int c) { if (c) exit(EITHER(0, 1)); }
/*@ exits \exit_status == 0; */
void leaves(int c) { stops(c); }

void replaces(void) { FILE *own = fopen("in", "r"); EITHER(if (own) fclose(own), stdin = own); }
