// expect: UNSUPPORTED_CONSTRUCT
// says: effect
// says: cleared
// says: does not say in which order
// says: height
// says: within its own initialiser
// Wrong: Frama-C would misread each initialiser.
/*@ assigns \nothing; ensures \result == 1; */
int effect(void){ int i = 0; int a[1] = { [0] = i++, [0] = 7 }; return i; }
struct p { int x, y; }; struct q { struct p a; };
/*@ assigns \nothing; ensures \result == 2; */
int cleared(void){ struct q v = { .a.y = 2, .a = { 1 } }; return v.a.y; }
/*@ assigns \nothing; ensures \result == 1; */
int order(void){ int i = 0; int a[2] = { i, i++ }; return a[0]; }
struct pt { int x, y; };
struct box { struct pt lo; int id; };
/*@ assigns \nothing; ensures \result == 9; */
int height(void) { struct box b = { .lo.y = 9, .lo = { 3 } }; return b.lo.y; }
struct node { struct node *next; int id; };
/*@ assigns \nothing; ensures \result == 0; */
int own(void) { struct node *seen; struct node ring[1] = { { (seen = ring, seen), 1 } }; return seen == ring; }
