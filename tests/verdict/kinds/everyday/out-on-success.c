// expect: proved
/*@ requires \valid(o); assigns *o; ensures \result == 0 || \result == 1; ensures \result == 1 <==> x > 0; ensures \result == 1 ==> *o == x; */
int parse(int x, int *o){ if (x <= 0) return 0; *o = x; return 1; }
/*@ assigns \nothing; ensures \result == (x > 0 ? x : 0); */
int use(int x){ int v; if (parse(x, &v)) return v; return 0; }
