// expect: proved
// Recursion on a pair, a frame described through the result, and refused ACSL that nothing uses.
/*@ logic integer len(\list<integer> l) = \length(l);
    logic integer ack(integer m, integer n) = m <= 0 ? n + 1 : n <= 0 ? ack(m - 1, 1) : ack(m - 1, ack(m, n - 1)); */
/*@ requires 0 <= n < 100; assigns \nothing; ensures \result == ack(0, n); */
int next(int n) { return n + 1; }

struct s { int a; };
/*@ requires \valid(t + i); assigns t[i].a; ensures \result == t + i && \result->a == 0; */
struct s *clear(struct s *t, unsigned i) { t[i].a = 0; return &t[i]; }

/*@ assigns \nothing; ensures \result == '\e' + \offset(p); */
int never_called(char *p);

/*@ requires x > 0; assigns \nothing; */
int declared_twice(int x);
/*@ ensures \result == x; */
int declared_twice(int x) { return x; }
