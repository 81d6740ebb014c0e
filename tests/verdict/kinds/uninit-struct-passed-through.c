// expect: ALARM_NOT_VALID|GOAL_NOT_VALID
struct s {int a,b;};
/*@ assigns \nothing; */ struct s id(struct s v){ return v; }
/*@ assigns \nothing; */ int f(int c){ struct s x; x.a=1; if (c != 77) x.b = 1; struct s y = id(x); return y.b; }
