// expect: PROPERTY_DEAD
/*@ requires 0 <= m <= 1; assigns \nothing; ensures \result == m; */
int f(int m) { switch (m) { case 0: return 0; case 1: return 1; case 2: return 1 / (m - 2); } return m; }
