// expect: safe
// flags: --level safety
// twin: WRONG
// fails: shifted ranged of_a_local by_callee shifted_argument whole_array
// open: apart
// With WRONG, a structure is said to be apart from its own member.
#ifdef WRONG
#define OTHER s
#define CELLS cells
#else
#define OTHER t
#define CELLS others
#endif
struct pair { char a[4]; int b; } s, t;
int cells[4], others[4];

void shifted(int i) { /*@ assert i == 0 ==> \separated(&s + i, &OTHER.b); */ }
void ranged(void) { /*@ assert \separated(&s + (0 .. 0), &OTHER.b); */ }
/*@ requires i == 0; */
void of_a_local(int i) { struct pair s, t; /*@ assert \separated(&s + i, &OTHER.b); */ }
/*@ requires \separated(p + (0 .. n - 1), q); assigns \nothing; */
void takes_range(struct pair *p, int *q, int n) {}
void by_callee(void) { takes_range(&s, &OTHER.b, 1); }
/*@ requires \separated(p, q); assigns \nothing; */
void takes_one(struct pair *p, int *q) {}
/*@ requires i == 0; */
void shifted_argument(int i) { takes_one(&s + i, &OTHER.b); }
/*@ requires i == 0; */
void whole_array(int i) { /*@ assert \separated(&cells + i, &CELLS[2]); */ }
//@ check lemma apart: \forall integer i; i == 0 ==> \separated(&s + i, &OTHER.b);
