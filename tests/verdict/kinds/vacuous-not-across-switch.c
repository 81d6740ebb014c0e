// expect: proved
/*@ assigns \nothing; ensures op == 0 ==> \result == 1; ensures op == 1 ==> \result == 2;
    ensures op < 0 || op > 1 ==> \result == 0; */
int next(int op) {
  switch (op) {
  case 0: return 1;
  case 1: return 2;
  default: return 0;
  }
}
