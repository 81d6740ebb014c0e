// expect: UNSUPPORTED_CONSTRUCT
// says: a sum of ranges
// says: \block_length
// says: \offset
// says: (char *)
// says: outside the array
// says: does not follow this cast
// says: volatile location
// says: cast to `_Bool`
// says: narrower type
// says: the same element
// says: leave their type
// says: `\sum` is not modelled
// says: `\max` is not modelled
// says: takes `\valid_function` to be false
// says: takes an open range to be false
// WP would give each of these terms a wrong meaning.
char store[10];
int cells[10];
volatile int port[2];
struct mixed { char c; int x; };
/*@ predicate callable(void (*f)(void)) = \valid_function(f);
    predicate apart(int *p, int *q) = \separated(p + (0 ..), q); */

/*@ requires 0 <= rows <= 8 && \valid_read(grid + (0 .. rows - 1) + (0 .. 3)); assigns \nothing;
    ensures \result == grid[0]; */
int corner(const int *grid, int rows) { return grid[0]; }

/*@ requires p == store; assigns \nothing; ensures \result == \block_length(p); */
int capacity(void *p) { return 40; }

/*@ assigns \nothing; ensures \offset(&cells[1]) == 1; */
void f19(void) {}

/*@ assigns \nothing; ensures \valid((char *)p + (0 .. 7)) ==> \valid(p + 2); */
void f20(struct mixed *p) {}

/*@ assigns \nothing; ensures \valid(cells + {k | integer k; 0 <= k < 100}); */
void f21(void) {}

/*@ assigns \nothing; ensures (\forall integer i; cells[i] == *(char *)(p + i)) ==> cells[0] == cells[1]; */
void f22(int *p) {}

/*@ assigns \nothing; ensures (\forall integer i; cells[i] == port[i]) ==> cells[0] == cells[1]; */
void f23(void) {}

/*@ assigns \nothing; ensures (_Bool)0.5 == 0; */
void f24(void) {}

/*@ assigns \nothing; ensures (char)p == (char)p; */
void f25(int *p) {}

/*@ assigns \nothing; ensures \let s = {k | integer k; 0 <= k < 2}; \subset(s - s, {0}); */
void f26(void) {}

/*@ assigns \nothing; ensures \exists \list<unsigned char> l; \nth(l, 0) == 300; */
void f27(void) {}

/*@ assigns \nothing; ensures \sum(0, 1, \lambda integer i; \let j = i; j) == 1; */
void f28(void) {}

/*@ assigns \nothing; ensures \max({1, 2}) == 2; */
void f29(void) {}

/*@ assigns \nothing; ensures !callable(f); */
void f30(void (*f)(void)) {}

/*@ assigns \nothing; ensures !apart(p, q); */
void f31(int *p, int *q) {}
