// expect: proved
struct pair { int quotient, rest; };
/*@ requires \valid(q) && a >= 0 && b > 0; assigns *q; ensures *q == a / b; */
void divide(int a, int b, int *q) { if (a == 0) *q = 0; else *q = a / b; }
/*@ requires \valid(out) && a >= 0; assigns *out; ensures out->quotient == a / 2 && out->rest == a % 2; */
void halve(int a, struct pair *out) { divide(a, 2, &out->quotient); out->rest = a % 2; }
/*@ requires x >= 0; assigns \nothing; ensures \result == x; */
int rebuilt(int x) { struct pair p; halve(x, &p); return 2 * p.quotient + p.rest; }
