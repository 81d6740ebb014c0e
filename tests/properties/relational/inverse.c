// Nested calls of two functions.
// says: decode
unsigned char encode(unsigned char c) { return c == 255 ? 0 : c + 1; }
#ifndef BROKEN
unsigned char decode(unsigned char c) { return c == 0 ? 255 : c - 1; }
#else
unsigned char decode(unsigned char c) { return c == 0 ? 254 : c - 1; }
#endif
/*@ relational \forall unsigned char c; \callpure(decode, \callpure(encode, c)) == c; */ // fails
