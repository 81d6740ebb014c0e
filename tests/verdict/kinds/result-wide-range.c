// expect: proved
/*@ assigns \nothing; ensures 0 <= \result <= 255; */
int checksum(unsigned x) { return x % 256; }
