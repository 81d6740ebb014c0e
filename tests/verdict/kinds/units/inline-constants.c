// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// with: inline-constants-other.c
// says: an external definition of by_enumerator that differs
// says: an external definition of by_type that differs
// Wrong: the other unit has the same text, in which the names mean something else.
enum { STEP = 1 };
typedef int count;
inline int by_enumerator(void) { return STEP; }
inline int by_type(void) { return (count)256; }
int call(void) { return by_enumerator() && by_type(); }
