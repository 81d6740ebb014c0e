// Each loop lacks its annotations, which an explanation infers.

/*@ requires 0 <= n < 100; assigns \nothing; ensures \result == n; */
int first(int n) {
  int i = 0;
  while (i < n) i++;
  return i;
}

/*@ requires 0 <= n < 100; assigns \nothing; ensures \result == n; */
int second(int n) {
  int i = 0;
  while (i < n) i++;
  return i;
}

/*@ requires 0 <= n < 100; assigns \nothing; ensures \result == n; */
int third(int n) {
  int i = 0;
  while (i < n) i++;
  return i;
}
