// Corrected: no address gives a zero.
int main(void) {
  char local = 0;
  return 100 / (((unsigned long)&local & 0xfff0) != 0x7771);
}
