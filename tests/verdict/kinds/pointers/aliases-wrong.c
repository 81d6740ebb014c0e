// expect: MEMORY_MODEL_HYPOTHESIS
// says: no pointer reaches g,
// says: no pointer reaches __fc_errno,
// says: no pointer reaches buffer,
// says: no pointer reaches counter,
// says: no pointer reaches pair,
// Wrong: in each function, p may point to the global that it names.
#include <errno.h>
//@ ghost int g;
/*@ requires \valid(p); assigns *p; ensures *p == 1; ensures g == \old(g); */
void a_ghost(void) /*@ ghost (int \ghost *p) */ { /*@ ghost *p = 1; */ }

/*@ requires \valid(p); ensures \result == 1; */
int of_libc(int *p) { errno = 1; *p = 2; return errno; }

static int buffer[2];
/*@ assigns \nothing; */
int *lend(void) { return buffer; }
/*@ requires \valid(p); ensures \result == 1; */
int lent_by_a_function(int *p) { buffer[0] = 1; *p = 2; return buffer[0]; }

static int counter;
int *const published = &counter;
/*@ requires \valid(p); ensures \result == 1; */
int lent_by_an_initialiser(int *p) { counter = 1; *p = 2; return counter; }

static struct { int tag; int cells[2]; } pair;
int *cells = pair.cells;
/*@ requires \valid(p); ensures \result == 1; */
int lent_in_part(int *p) { pair.cells[0] = 1; *p = 2; return pair.cells[0]; }
