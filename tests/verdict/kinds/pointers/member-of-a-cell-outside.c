// expect: safe
// flags: --level safety
// twin: WRONG
// fails: ordered given rows equal
// With WRONG, an address is taken from a cell outside its array, and compared.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct pair { int a, b; };
struct pair pairs[2];
int matrix[2][3], other;

/*@ requires 0 <= i < EITHER(2, 8); */
int ordered(int i) { return &pairs[0].a < &pairs[i].a; }

/*@ requires \valid(s + (0 .. 1)) && 0 <= i < EITHER(2, 1000); */
int given(struct pair *s, int i) { return &s[0].a < &s[i].a; }

/*@ requires 0 <= i < EITHER(2, 10); */
int rows(int i) { return matrix[0] < matrix[i]; }

/*@ requires 0 <= i < EITHER(2, 3); */
int equal(int i) { return &pairs[i].a == &other; }
