// expect: TYPE_PUNNING
// says: one void * is used as int * and short *
// says: char * is cast to void *
// says: struct mixed * becomes a void * that is used as unsigned short *
// says: a void * that may come from another type is cast to long *
// says: float * becomes a void * that is used as unsigned int *
// says: unsigned long becomes a void * that is used as double *
// Wrong: each void * carries an object to a use at another type.
#include <stdint.h>
/*@ requires \valid((int *)p) && \valid((short *)p); assigns *(int *)p, *(short *)p; ensures *(int *)p == 0; */
void both(void *p) { *(int *)p = 0; *(short *)p = 1; }

/*@ requires \valid((uint8_t *)p); assigns *(uint8_t *)p; ensures *(uint8_t *)p == 1; */
void set(void *p) { *(uint8_t *)p = 1; }
/*@ assigns \nothing; ensures \result == 0; */
int other_sign(void) { char c = 0; set(&c); return c; }

struct mixed { unsigned short a; short b; };
/*@ requires \valid((unsigned short *)p + (0 .. 1)); assigns ((unsigned short *)p)[1];
    ensures ((unsigned short *)p)[1] == 1; */
void second(void *p) { ((unsigned short *)p)[1] = 1; }
/*@ assigns \nothing; ensures \result == 0; */
int past_first_member(void) { struct mixed m = { 0, 0 }; second(&m); return m.b; }

char small;
void *const initial = &small;
/*@ assigns \nothing; */
long from_initialiser(void) { return *(long *)initial; }

/*@ assigns \nothing; ensures \base_addr(\result) == \base_addr(p) && \offset(\result) == \offset(p); */
unsigned *disguise(void *p) { return p; }
/*@ assigns \nothing; ensures \result == 0; */
float disguised(void) { float f = 0; *disguise(&f) = 1; return f; }

/*@ assigns \nothing; */
double *from_number(unsigned long n) { void *p = (void *)n; return p; }
