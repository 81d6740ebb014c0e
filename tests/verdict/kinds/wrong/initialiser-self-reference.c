// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: the pointer in the initialiser is to the array itself, so the result is 1.
struct node { struct node *next; int id; };
/*@ assigns \nothing; ensures \result == 0; */
int own(void) { struct node *seen; struct node ring[1] = { { (seen = ring, seen), 1 } }; return seen == ring; }
