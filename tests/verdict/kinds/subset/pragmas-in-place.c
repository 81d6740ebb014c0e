// expect: proved
// A pack outside braces is modelled, however it is written, and a listed pragma may stand anywhere.
#define PACKED_BEGIN _Pragma("pack(push, 1)")
PACKED_BEGIN struct one { char c; int x; };
#pragma pack(pop)
  #pragma pack(2)
struct two { char c; int x; };
#pragma pack()

/*@ assigns \nothing; ensures \result == 11; */
int sizes(void) {
#pragma GCC diagnostic push
  return sizeof(struct one) + sizeof(struct two);
#pragma GCC diagnostic pop
}
