// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, one register is read twice in no set order.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
volatile unsigned data, other, place;
unsigned counts[256];
unsigned f(void) {
  counts[place & 255] ^= 1;
  return data << 8 | EITHER(other, data);
}
