// expect: proved
// The compiler confirms these layouts.
typedef union {
  struct { unsigned ready : 1, : 30, fault : 1; } bits;
  unsigned word;
} status;
struct __attribute__((packed)) header { unsigned char version : 4, length : 4; unsigned short total; };

/*@ assigns \nothing; ensures \result == 7; */
int sizes(void) { return sizeof(status) + sizeof(struct header); }
