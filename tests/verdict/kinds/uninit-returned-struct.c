// expect: ALARM_NOT_VALID|GOAL_NOT_VALID
struct s {int a,b;}; /*@ assigns \nothing; */ struct s mk(int c){ struct s x; x.a=1; if (c != 77) x.b = 1; return x; }
/*@ assigns \nothing; */ int f(int c){ struct s y = mk(c); return y.b; }
