// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: .a = { 1 } overrides .a.y = 2, so y is 0.
struct p { int x, y; }; struct q { struct p a; };
/*@ assigns \nothing; ensures \result == 2; */
int f(void){ struct q v = { .a.y = 2, .a = { 1 } }; return v.a.y; }
