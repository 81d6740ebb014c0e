// expect: GOAL_NOT_VALID
struct s {unsigned b:2;};
/*@ requires \valid(p); assigns p->b; ensures p->b == 5; */ void f(struct s*p){ p->b = 5; }
