// expect: TERMINATION_NOT_PROVED
// Wrong: step() changed after the loop's termination was justified; f(1) hangs.
/*@ assigns \nothing; */
unsigned step(unsigned n){ return n; }
/*@ assigns \nothing; */
void f(unsigned n){
  //@ loop assigns n;
  while (n) n = step(n); }
