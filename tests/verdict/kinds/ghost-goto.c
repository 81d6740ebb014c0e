// expect: LOAD_FAILED
/*@ assigns \nothing; ensures \result == 1; */ int f(void){ //@ ghost goto e;
 return 0; e: return 1; }
