// expect: safe_from_entry
// flags: --level program --timeout 0.3
// Right: every value is a constant.
int main(void) {
  unsigned char b[16];
  for (int i = 0; i < 16; i++) b[i] = 17 * i;
  //@ assert \forall integer i; 0 <= i < 16 ==> b[i] == 17 * i;
  return b[0];
}
