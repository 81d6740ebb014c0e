// expect: proved
const char digits[] = "0123456789";
/*@ assigns \nothing; ensures \result == '7'; */
int seven(void) { return digits[7]; }
