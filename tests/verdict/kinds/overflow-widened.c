// expect: proved
/*@ assigns \nothing; ensures \result == a * b; */
long product(int a, int b) { return (long)a * b; }
