// expect: proved
struct r { int ok; int val; };
/*@ assigns \nothing; ensures \result.ok == (x > 0 ? 1 : 0); ensures x > 0 ==> \result.val == x; */
struct r make(int x) { struct r v; v.ok = x > 0; if (x > 0) v.val = x; return v; }
/*@ assigns \nothing; ensures \result == (x > 0 ? x : 0); */
int checked(int x) { struct r v = make(x); return v.ok ? v.val : 0; }
/*@ assigns \nothing; ensures \result == v.ok; */
int flag(struct r v) { return v.ok; }
/*@ assigns \nothing; ensures \result == 1; */
int copied(void) { struct r a, b; a.ok = 1; b = a; return flag(b); }
/*@ assigns \nothing; ensures \result == (v.ok ? v.val : 0); */
int or_zero(struct r v) { if (!v.ok) return 0; return v.val; }
/*@ assigns \nothing; ensures \result == (x > 0 ? x : 0); */
int passed(int x) { return or_zero(make(x)); }
/*@ assigns \nothing; ensures \result == (c ? v.val : 0); */
int from_argument(struct r v, int c) { struct r w; if (c) w = v; return c ? w.val : 0; }
/*@ requires \valid_read(p); assigns \nothing; ensures \result == (c ? *p : 0); */
int from_outside(const int *p, int c) { int x; if (c) x = *p; return c ? x : 0; }
