// expect: RESULT_UNCONSTRAINED
/*@ assigns \nothing; ensures \result == 0 || \result == 1; ensures op == 0 ==> \result == 1; */
int accepts(int op) {
  switch (op) {
  case 0: return 1;
  default: return 0;
  }
}
