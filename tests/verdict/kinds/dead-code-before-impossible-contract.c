// expect: PROPERTY_DEAD
// flags: --level safety
// says: nothing after this call is reachable
/*@ assigns \nothing; ensures \result > 0 && \result < 0; */
int get(void);
/*@ requires n > 0; assigns \nothing; */
int f(int n) {
  if (n < 0) n = 1;
  int r = get();
  return r / (n - n);
}
