// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: name[4] is written, which overwrites id.
struct s { char name[4]; int id; };
/*@ requires \valid(r) && 0 <= i <= 4; ensures r->id == \old(r->id); */
void f(struct s *r, int i){ char *p = r->name; p[i] = 'x'; }
