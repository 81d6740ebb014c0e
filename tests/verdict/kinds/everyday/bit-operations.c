// expect: proved
/*@ assigns \nothing; ensures \result == x % 256; */
unsigned low(unsigned x) { return x & 0xffu; }
/*@ requires n < 32; assigns \nothing; ensures \result <= x; */
unsigned shr(unsigned x, unsigned n) { return x >> n; }
/*@ assigns \nothing; ensures \result == (a + b) % 256; */
unsigned char add8(unsigned char a, unsigned char b) { return (unsigned char)(a + b); }
/*@ assigns \nothing; ensures \result == hi * 256 + lo; */
unsigned be16(unsigned char hi, unsigned char lo) { return ((unsigned)hi << 8) + lo; }
/*@ requires \valid_read(t + (0..15)); assigns \nothing; ensures \result == t[h & 15]; */
int slot(const int *t, unsigned h) { return t[h & 15]; }
/*@ requires \is_finite(x) && 0.0 <= x <= 100.0; assigns \nothing; ensures 0.0 <= \result <= 50.0; */
double half(double x) { return x * 0.5; }
