// expect: UNSUPPORTED_CONSTRUCT
// says: the attribute packed or aligned in this place
// says: packed, aligned or unnamed bit-fields
// says: #pragma pack
// Wrong: each size is Frama-C's, and not GCC's.

/*@ assigns \nothing; ensures \result == 5; */
int early(void) {
  __attribute__((packed)) struct { char c; int x; } v;
  return sizeof v;
}

/*@ assigns \nothing; ensures \result == 4; */
int unnamed(void) {
  struct { char c; int : 3; } v;
  return sizeof v;
}

/*@ assigns \nothing; ensures \result == 8; */
int inside(void) {
#pragma pack(push, 1)
  struct { char c; int x; } v;
#pragma pack(pop)
  return sizeof v;
}
