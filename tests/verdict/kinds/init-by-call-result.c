// expect: proved
struct pair { int a, b; };
/*@ assigns \nothing; ensures \result == 1; */
int one(void) { return 1; }
/*@ assigns \nothing; ensures \result.a == 1 && \result.b == 2; */
struct pair make(void) { struct pair p = {1, 2}; return p; }
/*@ assigns \nothing; ensures \result == 4; */
int f(void) { int r, t[2]; struct pair p; r = one(); t[1] = one(); p = make(); return r + t[1] + p.b; }
