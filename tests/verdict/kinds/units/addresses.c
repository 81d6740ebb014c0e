// expect: MEMORY_MODEL_HYPOTHESIS|GOAL_NOT_VALID
// flags: --exclude addresses.h
// fails: member initialiser excluded unsequenced
// Wrong: p may point to the static variable in each.
static struct { int x; } s, t;
static int u;
#include "addresses.h"
int *to_t = &t.x;

/*@ assigns \nothing; ensures \valid(\result); */
int *get(void) { return &s.x; }

/*@ requires \valid(p); assigns *p, s.x; ensures \result == 1 && s.x == 1 && *p == 2; */
int member(int *p) { s.x = 1; *p = 2; return s.x; }

/*@ requires \valid(p); assigns *p, t.x; ensures \result == 1 && t.x == 1 && *p == 2; */
int initialiser(int *p) { t.x = 1; *p = 2; return t.x; }

/*@ requires \valid(p); assigns *p, u; ensures \result == 1 && u == 1 && *p == 2; */
int excluded(int *p) { u = 1; *p = 2; return u; }

/*@ assigns \nothing; */
int unsequenced(void) { struct { int x; } own = {0}; int *p = &own.x; return *p + own.x++; }
