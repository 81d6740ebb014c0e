/*@ assigns \nothing; ensures 0 <= \result <= 100; */
int sensor(void);

/*@ assigns \nothing; ensures 0 <= \result <= 200; */
int doubled(void) { return 2 * sensor(); }

/*@ assigns \nothing; ensures \result >= 0; */
int relay(void) { return doubled(); }

/*@ requires 0 <= x <= 10; assigns \nothing; ensures \result == x; */
int dead(int x) {
  if (x > 20)
    return x + 1;
  return x;
}

/*@ requires x < 10; assigns \nothing; ensures \result == x + 1; */
int honest(int x) { return x + 1; }
