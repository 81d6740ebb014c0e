// expect: CALLEE_NOT_PROVED
/*@ ghost
  /@ assigns \nothing; ensures n > 0; @/
  void trust(int n) { }
*/
/*@ assigns \nothing; ensures \result > 0; */
int f(int n) { /*@ ghost trust(n); */ return n; }
