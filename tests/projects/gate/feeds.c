// Every function has a known fault. An edit of what feeds it makes it new, and no other edit does.
#include "edits.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct port { EDIT(, int added;) int debug; int length; unsigned char data[16]; };
struct small { unsigned char data[EDIT(16, 4)]; };
static const int steps[2] = {1, EDIT(2, 0)};
int t[8], seen;

int worse_assignment(int i) { int k = EDIT(i, i | 64); return t[k]; }
int worse_test(int i) { if (i > EDIT(8, 80)) return 0; return t[i]; }
int worse_polarity(int i) { if (i < 8) { EDIT(seen = t[i];, ) } else { EDIT(, seen = t[i];) } return 0; }
int worse_assert(int i) { EDIT(assert(i < 9);, ) return t[i]; }
int worse_exit(int i) { EDIT(if (i > 8) exit(1);, ) return t[i]; }
void worse_bound(int n) { for (int i = 0; EDIT(i < n, i <= n); i++) t[i] = 0; }
int worse_member(struct port *p, int n) { p->length = EDIT(n & 31, n); return t[p->length]; }
int worse_size(struct small *p, int i) { return p->data[i]; }
int worse_table(int i, int x) { return x / (steps[i & 1] - i); }
int worse_order(int a, int b) { return EDIT(a / b, b / a); }
int worse_freed(int *p) { EDIT(, free(p);) return *p; }

static int index_of(int i) { return i & EDIT(7, 15); }
int worse_result(int i) { return t[index_of(i)]; }

static void set(int *out) { if (out) *out = EDIT(3, 30); }
int worse_written_below(void) { int k = 0; set(&k); return t[k]; }

int worse_case(int kind, int i) {
  switch (kind) {
  case 1: if (i > EDIT(8, 9)) break; return t[i];
  default: break;
  }
  return 0;
}

#ifdef EDITED
/*@ requires 0 <= i < 1000; */
#else
/*@ requires 0 <= i < 9; */
#endif
int worse_precondition(int i) { return t[i]; }

int same_other_local(int i) { EDIT(, int unused = 1; seen = unused;) return t[i]; }
int same_renamed(int i) { int EDIT(k, index) = i | 1; return t[EDIT(k, index)]; }
int same_logging(int i, int loud) { EDIT(, if (loud) printf("reading\n");) return t[i]; }
int same_new_member(struct port *p) { return p->length; }
int same_handed_on(struct port *p, int (*read)(struct port *)) { return t[read(p)]; }
void same_allocated(void) { struct port *p = malloc(sizeof *p); p->debug = 0; free(p); }
void same_stored_value(int i) { t[i] = EDIT(1, 2); }
int same_later_code(int i) { int v = t[i]; EDIT(, i = 0; seen = i;) return v; }
int same_spelling(int i) { return t[i & EDIT(15, 0x0F)]; }
int same_overwritten(int i) { int k = EDIT(1, 2); seen = k; k = i; return t[k]; }

static int counted(int i) { EDIT(, seen = 1;) return i & 7; }
int same_callee_elsewhere(int i) { return t[counted(i)]; }

int same_other_case(int kind, int i) {
  switch (kind) {
  case 1: if (i > EDIT(3, 4)) break; return 1;
  case 2: return t[i];
  EDIT(, case 3: return 3;)
  }
  return 0;
}

#ifdef EDITED
#line 500
#endif
int same_moved_assert(int i) { assert(i < 9); return t[i]; }
