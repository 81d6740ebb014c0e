// expect: LOAD_FAILED
// says: vector_size
// Wrong: a vector of four ints has 16 bytes.
typedef int four __attribute__((vector_size(16)));
enum { FOUR_BYTES = sizeof(four) };
/*@ assigns \nothing; ensures \result == 4; */
int folded(void) { return FOUR_BYTES; }
