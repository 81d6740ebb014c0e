// expect: UNCONSTRAINED_ASSIGNS
// says: t[i].b
// says: u->a
// says: v->a
// Wrong: each contract leaves a written location undescribed.
struct s { int a, b; };

/*@ requires \valid(t + i); assigns t[i].a, t[i].b; ensures \result == t + i && \result->a == 0; */
struct s *other_member(struct s *t, unsigned i) { t[i].a = 0; t[i].b = 1; return &t[i]; }

/*@ requires \valid(t) && \valid(u) && \separated(t, u); assigns t->a, u->a; ensures \result == t && \result->a == 0; */
struct s *other_object(struct s *t, struct s *u) { t->a = 0; u->a = 1; return t; }

/*@ requires \valid(v); assigns v->a; ensures \result == v; */
struct s *no_value(struct s *v) { v->a = 0; return v; }
