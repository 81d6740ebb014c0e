// expect: proved
struct s { int a; };
/*@ requires \valid(t+i); assigns t[i].a; ensures \result == t+i && \result->a == 0; */
struct s *f(struct s *t, unsigned i) { t[i].a = 0; return &t[i]; }
