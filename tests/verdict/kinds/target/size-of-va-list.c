// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, Frama-C has another size for this type.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void) { return 1 / (sizeof(EITHER(void *, __builtin_va_list)) == 8); }
