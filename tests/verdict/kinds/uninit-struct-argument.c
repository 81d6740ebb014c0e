// expect: ALARM_NOT_VALID|GOAL_NOT_VALID
struct s {int a,b;}; /*@ assigns \nothing; */ int g(struct s v){ return v.b; }
/*@ assigns \nothing; */ int f(int c){ struct s x; x.a=1; if (c != 77) x.b = 1; return g(x); }
