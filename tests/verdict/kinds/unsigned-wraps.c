// expect: proved
/*@ assigns \nothing; ensures \result == (x + 1) % 4294967296; */
unsigned f(unsigned x) { return x + 1; }
