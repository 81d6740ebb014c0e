// expect: proved
/*@ requires \valid_read(a + (0 .. 3)) && 0 <= i < 4; assigns \nothing; ensures \result == a[i]; */
int at(const int *a, int i) { return a[i]; }
/*@ assigns \nothing; ensures \result == 5; */
int main(void) {
  int t[4];
  /*@ loop invariant 0 <= i <= 4; loop invariant \forall integer k; 0 <= k < i ==> t[k] == 5;
      loop assigns i, t[0 .. 3]; loop variant 4 - i; */
  for (int i = 0; i < 4; i++) t[i] = 5;
  return at(t, 2);
}
