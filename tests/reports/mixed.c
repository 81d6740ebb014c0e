/* </pre></table><script>alert("&lt;")</script> */

/*@ assigns \nothing; ensures \result == 1; */
int liar(int x) {
  //@ assert x == 1;
  return x;
}

/*@ assigns \nothing; ensures \result == 2; */
int believer(void) { return 2 * liar(0); }

/*@ requires x < 10; assigns \nothing; ensures \result == x + 1; */
int honest(int x) { return x + 1; }
