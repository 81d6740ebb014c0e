// expect: proved
// flags: --machdep arm32
// A byte of a string above 127 takes the sign of the array that holds it.
const unsigned char bytes[] = "\351";
const signed char small[] = "\351";
const char plain[] = "\351";
const struct { unsigned char u[2]; signed char s[2]; char c[2]; } members = { "\351", "\351", "\351" };
/*@ assigns \nothing; ensures \result == 233 - 23 + 233; */
int globals(void) { return bytes[0] + small[0] + plain[0]; }
/*@ assigns \nothing; ensures \result == 233 - 23 + 233; */
int in_members(void) { return members.u[0] + members.s[0] + members.c[0]; }
/*@ assigns \nothing; ensures \result == 233 - 23 + 233; */
int locals(void) {
  unsigned char u[] = "\351";
  signed char s[4] = "\351";
  char c[1] = "\351";
  return u[0] + s[0] + s[3] + c[0];
}
